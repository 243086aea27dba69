configure_file(cmake/version.hpp.in include/raypick/version.hpp @ONLY)

raypick_target(raypick_core LIBRARY
  src/geometry src/camera src/bvh src/mesh src/scene src/picking src/interact src/explain src/text)
add_library(raypick::core ALIAS raypick_core)
raypick_exact_arithmetic(raypick_core)
target_include_directories(raypick_core PRIVATE src PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/include>)
target_link_libraries(raypick_core PUBLIC $<BUILD_INTERFACE:${RAYPICK_GLM}> PRIVATE ${RAYPICK_HWY} Threads::Threads)
# No struct can hold a vector whose size is unknown, as SVE's is. So ARM uses NEON.
target_compile_definitions(raypick_core PRIVATE
  "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
# GCC would load the ray's doubles in pairs that straddle two fresh stores, and wait a tenth of a ray's time.
set_source_files_properties(src/picking/shapes/ray_mesh.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
# GCC vectorises a loop with conditions only if it may compute both sides. No result changes.
set_source_files_properties(src/picking/batch/ray_stream.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fno-trapping-math>)
# On x86, GCC would clear each hit and copy each transform with a string instruction, which is slow to start.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-mstringop-strategy=libcall RAYPICK_HAS_STRINGOP_STRATEGY)
target_compile_options(raypick_core PRIVATE $<$<BOOL:${RAYPICK_HAS_STRINGOP_STRATEGY}>:-mstringop-strategy=libcall>)

raypick_target(raypick_diagnose LIBRARY src/diagnose)
add_library(raypick::diagnose ALIAS raypick_diagnose)
raypick_exact_arithmetic(raypick_diagnose)
raypick_optimize(-O1 raypick_diagnose)
target_include_directories(raypick_diagnose PRIVATE src)
target_link_libraries(raypick_diagnose PUBLIC raypick::core)
if(NOT RAYPICK_INSTALL)
  set_target_properties(raypick_diagnose PROPERTIES EXCLUDE_FROM_ALL ON) # It is compiled only for those who link it.
endif()

if(CMAKE_CXX_FLAGS MATCHES -fsanitize=address AND PROJECT_IS_TOP_LEVEL)
  # The tests spend their time in these two. Optimising the rest under a sanitizer costs more than it saves.
  target_compile_options(raypick_core PRIVATE $<$<CONFIG:Debug>:-O1>)
  target_compile_options(raypick_diagnose PRIVATE $<$<CONFIG:Debug>:-O1>)
endif()

if(RAYPICK_C)
  include(cmake/c_interface.cmake)
endif()

if(RAYPICK_THREE)
  add_subdirectory(bindings/three)
endif()

if(RAYPICK_IO)
  raypick_target(raypick_io LIBRARY src/io)
  add_library(raypick::io ALIAS raypick_io)
  raypick_exact_arithmetic(raypick_io)
  raypick_optimize(-O2 raypick_io)
  target_include_directories(raypick_io PRIVATE src)
  target_link_libraries(raypick_io PUBLIC raypick::core
    PRIVATE ${RAYPICK_IO_LIBRARIES} Threads::Threads
      $<BUILD_INTERFACE:${RAYPICK_JSON}> $<BUILD_INTERFACE:${RAYPICK_IO_HEADERS}>)
  foreach(library IN ITEMS ASSIMP DRACO KTX2 WEBP)
    target_compile_definitions(raypick_io PRIVATE RAYPICK_WITH_${library}=$<BOOL:${RAYPICK_${library}}>)
  endforeach()
endif()

if(RAYPICK_PYTHON)
  add_subdirectory(bindings/python)
endif()

if(RAYPICK_TESTS)
  add_subdirectory(examples)
  add_subdirectory(tests)
  if(embree_FOUND)
    add_subdirectory(bench EXCLUDE_FROM_ALL)
  endif()
endif()
