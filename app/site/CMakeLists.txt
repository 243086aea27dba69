# The target `site`: the files of pages/ and the WebAssembly modules, side by side in one folder.
set(site ${PROJECT_BINARY_DIR}/site)
file(GLOB pages CONFIGURE_DEPENDS pages/*)
list(FILTER pages EXCLUDE REGEX "\\.d\\.ts$")
add_custom_target(site ALL COMMAND ${CMAKE_COMMAND} -E copy_if_different ${pages} ${site} VERBATIM)

# raypick_web_module(TARGET NAME) makes a program into NAME.wasm and NAME.js, an ES module whose default export
# starts it. What the program exports with Embind is then on the object that this resolves to.
function(raypick_web_module target name)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${site})
  target_link_options(${target} PRIVATE
    -lembind --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sDYNAMIC_EXECUTION=0)
  add_dependencies(site ${target})
endfunction()

raypick_web_module(raypick_sandbox sandbox)
target_link_libraries(raypick_sandbox PRIVATE raypick_link)
target_link_options(raypick_sandbox PRIVATE -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
  -sEXPORTED_RUNTIME_METHODS=FS,GL -sEXPORT_EXCEPTION_HANDLING_HELPERS)

raypick_target(raypick_diagnose_web PROGRAM diagnose)
raypick_embed(raypick_diagnose_web snippet ${PROJECT_SOURCE_DIR}/docs/snippets/print_pick_*)
target_link_libraries(raypick_diagnose_web PRIVATE raypick::diagnose)
raypick_web_module(raypick_diagnose_web diagnosis)
target_link_options(raypick_diagnose_web PRIVATE -sFILESYSTEM=0)
