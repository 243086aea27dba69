configure_file(cmake/version.hpp.in include/raypick/version.hpp @ONLY)

raypick_target(raypick_core LIBRARY
  src/geometry src/camera src/bvh src/mesh src/scene src/picking src/explain)
add_library(raypick::core ALIAS raypick_core)
raypick_exact_arithmetic(raypick_core)
target_include_directories(raypick_core PRIVATE src PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/include>)
target_link_libraries(raypick_core PUBLIC $<BUILD_INTERFACE:${RAYPICK_GLM}> PRIVATE ${RAYPICK_HWY} Threads::Threads)

if(RAYPICK_IO)
  raypick_target(raypick_io LIBRARY src/io)
  add_library(raypick::io ALIAS raypick_io)
  raypick_exact_arithmetic(raypick_io)
  target_include_directories(raypick_io PRIVATE src)
  target_compile_definitions(raypick_io PRIVATE RAYPICK_WITH_ASSIMP=$<BOOL:${RAYPICK_ASSIMP}>)
  target_link_libraries(raypick_io PUBLIC raypick::core
    PRIVATE ${RAYPICK_FMT} $<BUILD_INTERFACE:${RAYPICK_JSON}> ${RAYPICK_TINYOBJLOADER} Threads::Threads)
  if(RAYPICK_ASSIMP)
    target_link_libraries(raypick_io PRIVATE ${RAYPICK_ASSIMP_LIBRARY})
  endif()
endif()

if(RAYPICK_TESTS)
  add_subdirectory(examples)
  add_subdirectory(tests)
  if(embree_FOUND)
    add_subdirectory(bench EXCLUDE_FROM_ALL)
  endif()
endif()
