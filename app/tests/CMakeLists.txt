raypick_tests(editor_tests editor)
target_link_libraries(editor_tests PRIVATE raypick_editor raypick_link)
# Under the sanitizers it takes the longest, so it starts first.
if(TEST editor_tests)
  set_tests_properties(editor_tests PROPERTIES COST 1000)
endif()

if(RAYPICK_SANDBOX)
  raypick_tests(panel_tests panels)
  target_link_libraries(panel_tests PRIVATE raypick_panels)
endif()

# These start the programs as POSIX processes.
if(UNIX AND NOT CMAKE_CROSSCOMPILING)
  raypick_tests(cli_tests cli support)
  target_link_libraries(cli_tests PRIVATE raypick_report)
  find_program(RAYPICK_GODOT godot3-server)
  target_compile_definitions(cli_tests PRIVATE RAYPICK_CLI="$<TARGET_FILE:raypick_cli>"
    RAYPICK_GODOT="${RAYPICK_GODOT}")
  add_dependencies(cli_tests raypick_cli)
endif()

# These drive the sandbox on an X server.
if(RAYPICK_SANDBOX AND LINUX AND NOT CMAKE_CROSSCOMPILING)
  raypick_tests(window_tests window support)
  target_link_libraries(window_tests PRIVATE raypick_render raypick_panels)
  target_compile_definitions(window_tests PRIVATE
    RAYPICK_CLI="$<TARGET_FILE:raypick_cli>" RAYPICK_SANDBOX="$<TARGET_FILE:raypick_sandbox>")
  add_dependencies(window_tests raypick_sandbox raypick_cli)
endif()

find_program(RAYPICK_GLSLANG glslangValidator)
if(RAYPICK_SANDBOX AND RAYPICK_GLSLANG)
  add_test(NAME shaders COMMAND ${CMAKE_COMMAND} -DGLSLANG=${RAYPICK_GLSLANG} -DSHADERS=${PROJECT_SOURCE_DIR}/shaders
    -P ${CMAKE_CURRENT_SOURCE_DIR}/window/compile_shaders.cmake)
endif()

if(RAYPICK_FUZZ)
  add_custom_target(fuzzers)
  file(GLOB sources CONFIGURE_DEPENDS fuzz/*_fuzzer.cpp)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM fuzzer)
    raypick_program(${fuzzer} ${source})
    target_link_libraries(${fuzzer} PRIVATE raypick_report)
    target_include_directories(${fuzzer} PRIVATE ${PROJECT_SOURCE_DIR}/engine/tests)
    target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers ${fuzzer})
  endforeach()
endif()
