# The WebAssembly of the npm package, which build.js embeds in its modules.

# Users download every byte, so a target is compiled for size, and nothing in it is inlined by force.
function(raypick_least_code target)
  target_compile_options(${target} PRIVATE -Oz -flto -UGLM_FORCE_INLINE -DRAYPICK_LEAST_CODE)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
endfunction()
raypick_least_code(raypick_core)
raypick_least_code(raypick_diagnose)

# Rays, scans, poses and builds spend their time in these files, whose loops -Oz would not vectorise.
set(for_speed -Os -fno-lto -DGLM_FORCE_INLINE -URAYPICK_LEAST_CODE)
set(kernels bvh/build.cpp bvh/refit.cpp bvh/sah_split.cpp mesh/leaves.cpp mesh/skin.cpp mesh/splat.cpp
  mesh/splats.cpp mesh/simd/pose_node.cpp mesh/simd/reductions.cpp picking/shapes/ray_splats.cpp)
list(TRANSFORM kernels PREPEND ${PROJECT_SOURCE_DIR}/engine/src/)
set_property(SOURCE ${kernels} TARGET_DIRECTORY raypick_core APPEND PROPERTY COMPILE_OPTIONS ${for_speed})
set_property(SOURCE native/engine/candidates.cpp native/engine/draft.cpp native/engine/joints.cpp
  native/engine/splats.cpp native/engine/window.cpp APPEND PROPERTY COMPILE_OPTIONS ${for_speed})
# A ray at a posed mesh repays the unrolling of these two.
set_property(SOURCE ${PROJECT_SOURCE_DIR}/engine/src/mesh/simd/pose_node.cpp TARGET_DIRECTORY raypick_core
  APPEND PROPERTY COMPILE_OPTIONS -O3)
set_property(SOURCE native/engine/candidates.cpp APPEND PROPERTY COMPILE_OPTIONS -O3)

# Each folder of native/ makes one module.
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/native native/*)
foreach(module IN LISTS modules)
  set(target raypick_three_${module})
  raypick_target(${target} PROGRAM native/${module})
  raypick_exact_arithmetic(${target})
  raypick_least_code(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/engine/src)
  target_link_libraries(${target} PRIVATE raypick::diagnose ${RAYPICK_HWY})
  # With no JavaScript of Emscripten's, the package can start it synchronously under any bundler.
  target_link_options(${target} PRIVATE --no-entry -sSTANDALONE_WASM -sEXPORTED_FUNCTIONS=_malloc,_free)
  # Browsers swap in a function's optimised code only between calls, so the small loops must stay functions.
  target_link_options(${target} PRIVATE -Oz -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=20)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${module} SUFFIX .wasm)
endforeach()
