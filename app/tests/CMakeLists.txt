raypick_tests(cli_tests cli support)
target_link_libraries(cli_tests PRIVATE raypick_report)
target_compile_definitions(cli_tests PRIVATE RAYPICK_CLI="$<TARGET_FILE:raypick_cli>")
add_dependencies(cli_tests raypick_cli)

raypick_tests(editor_tests editor)
target_link_libraries(editor_tests PRIVATE raypick_editor)

if(RAYPICK_SANDBOX)
  raypick_tests(window_tests window support)
  target_link_libraries(window_tests PRIVATE raypick_render raypick_editor ${RAYPICK_IMGUI})
  target_compile_definitions(window_tests PRIVATE
    RAYPICK_CLI="$<TARGET_FILE:raypick_cli>" RAYPICK_SANDBOX="$<TARGET_FILE:raypick_sandbox>")
  add_dependencies(window_tests raypick_sandbox raypick_cli)
endif()
