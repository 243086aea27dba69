cmake_minimum_required(VERSION 3.25)
project(raypick VERSION 0.3.0 LANGUAGES CXX
  DESCRIPTION "What is under the cursor, and if nothing, why not")

# Inside another project, only raypick::core is built unless more is asked for.
include(CMakeDependentOption)
option(RAYPICK_IO "Build raypick::io, which reads scene files and models" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(RAYPICK_C "Build raypick::c, the C interface" ${PROJECT_IS_TOP_LEVEL} "NOT EMSCRIPTEN" OFF)
cmake_dependent_option(RAYPICK_THREE "Build the WebAssembly of the npm package" OFF EMSCRIPTEN OFF)
cmake_dependent_option(RAYPICK_PYTHON "Build the extension module of the Python package" OFF RAYPICK_IO OFF)
cmake_dependent_option(RAYPICK_ASSIMP "Read COLLADA, IFC and Assimp's other formats" ON RAYPICK_IO OFF)
cmake_dependent_option(RAYPICK_DRACO "Read glTF that is compressed with Draco" ON RAYPICK_IO OFF)
cmake_dependent_option(RAYPICK_WEBP "Decode WebP textures" ON RAYPICK_IO OFF)
# Few systems have a package of Basis Universal, and it is a large download.
string(COMPARE EQUAL "${RAYPICK_DEPENDENCIES}" fetched fetches_all)
cmake_dependent_option(RAYPICK_KTX2 "Decode KTX2 textures, with Basis Universal" ${fetches_all} RAYPICK_IO OFF)
cmake_dependent_option(RAYPICK_PROGRAMS "Build the programs" ${PROJECT_IS_TOP_LEVEL} RAYPICK_IO OFF)
cmake_dependent_option(RAYPICK_SANDBOX "Build raypick-sandbox among the programs" ON RAYPICK_PROGRAMS OFF)
cmake_dependent_option(RAYPICK_TESTS "Build the tests and examples" ${PROJECT_IS_TOP_LEVEL} RAYPICK_IO OFF)
cmake_dependent_option(RAYPICK_FUZZ "Build the fuzzers, with clang" OFF "RAYPICK_TESTS;RAYPICK_PROGRAMS" OFF)
option(RAYPICK_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(RAYPICK_WERROR "Treat warnings in raypick's own code as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  # The generator expression stops multi-configuration generators from adding a folder.
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/bin>)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set_property(CACHE CMAKE_BUILD_TYPE PROPERTY VALUE Release)
  endif()
endif()
if(WIN32 AND (RAYPICK_PROGRAMS OR RAYPICK_TESTS))
  enable_language(RC)
endif()

# Errors are exceptions here and in the model readers, whatever the project around us is built with.
if(MSVC)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:/EHsc>)
elseif(NOT PROJECT_IS_TOP_LEVEL)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-fexceptions;-frtti>")
endif()

if(EMSCRIPTEN AND PROJECT_IS_TOP_LEVEL)
  add_compile_options(-msimd128 -fwasm-exceptions)
  # The scan of a mesh with no BVH alone keeps more on the stack than the default 64 KiB.
  add_link_options(-fwasm-exceptions -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=4MB)
endif()

include(GNUInstallDirs)
include(engine/cmake/targets.cmake)
include(third_party/dependencies.cmake)
if(RAYPICK_TESTS)
  enable_testing()
  include(engine/cmake/tests.cmake)
endif()

add_subdirectory(engine)
if(RAYPICK_PROGRAMS)
  add_subdirectory(app)
endif()
if(RAYPICK_INSTALL)
  include(engine/cmake/install.cmake)
endif()
