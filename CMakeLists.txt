cmake_minimum_required(VERSION 3.25)
project(raypick VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "What is under the cursor, and if nothing, why not")

include(CMakeDependentOption)
option(RAYPICK_IO "Build raypick::io, which reads scene files and models" ON)
option(RAYPICK_ASSIMP "Read model formats other than OBJ, through Assimp" ON)
cmake_dependent_option(RAYPICK_PROGRAMS "Build the programs" ${PROJECT_IS_TOP_LEVEL} RAYPICK_IO OFF)
cmake_dependent_option(RAYPICK_SANDBOX "Build raypick-sandbox among the programs" ON RAYPICK_PROGRAMS OFF)
cmake_dependent_option(RAYPICK_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL} RAYPICK_IO OFF)
option(RAYPICK_WERROR "Treat warnings in raypick's own code as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  # The generator expression stops multi-configuration generators from adding a folder.
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/bin>)
endif()
if(RAYPICK_TESTS)
  enable_testing()
endif()

include(engine/cmake/targets.cmake)
include(third_party/dependencies.cmake)

add_subdirectory(engine)
if(RAYPICK_PROGRAMS)
  add_subdirectory(app)
endif()
