# The WebAssembly of the npm package, which build.js embeds in its modules. Each folder of native/ makes one.
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/native native/*)
foreach(module IN LISTS modules)
  set(target raypick_three_${module})
  raypick_target(${target} PROGRAM native/${module})
  raypick_exact_arithmetic(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/engine/src)
  target_link_libraries(${target} PRIVATE raypick::diagnose ${RAYPICK_HWY})
  # With no JavaScript of Emscripten's, the package can start it synchronously under any bundler.
  target_link_options(${target} PRIVATE --no-entry -sSTANDALONE_WASM -sEXPORTED_FUNCTIONS=_malloc,_free)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${module} SUFFIX .wasm)
endforeach()
