include_directories(${CMAKE_CURRENT_SOURCE_DIR})

# raypick_embed(TARGET FUNCTION PATTERN...) defines that function of embedded/embedded.hpp in the target.
function(raypick_embed target function)
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded_${function}.cpp)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embedded/generate.cmake)
  add_custom_command(OUTPUT ${output} DEPENDS ${files} ${script} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} "-DFILES=${files}" -DOUTPUT=${output} -P ${script})
  target_sources(${target} PRIVATE ${output})
endfunction()

raypick_target(raypick_report LIBRARY report)
target_link_libraries(raypick_report PUBLIC raypick::io raypick::diagnose ${RAYPICK_FMT} ${RAYPICK_JSON})

raypick_target(raypick_cli PROGRAM cli)
set_target_properties(raypick_cli PROPERTIES OUTPUT_NAME raypick)
target_link_libraries(raypick_cli PRIVATE raypick_report ${RAYPICK_CLI11} Threads::Threads)

raypick_target(raypick_draw LIBRARY draw)
target_link_libraries(raypick_draw PUBLIC raypick::core)

raypick_target(raypick_editor LIBRARY editor)
# This includes every lesson's and tool's header, so that registering one takes a single line.
file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} editor/lessons/*.hpp editor/tools/*.hpp)
list(TRANSFORM headers REPLACE .+ "#include \"\\0\"\n")
string(JOIN "" includes ${headers})
file(CONFIGURE OUTPUT generated/editor/mode_headers.hpp CONTENT "${includes}")
target_include_directories(raypick_editor PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/generated)
raypick_embed(raypick_editor scene scenes/*.json)
target_link_libraries(raypick_editor PUBLIC raypick_draw raypick_report Threads::Threads)

raypick_target(raypick_link LIBRARY link)
target_link_libraries(raypick_link PUBLIC raypick_editor)

raypick_optimize(-O2 raypick_report raypick_cli)
raypick_optimize(-O1 raypick_draw raypick_editor raypick_link)

if(RAYPICK_SANDBOX)
  raypick_target(raypick_panels LIBRARY panels)
  raypick_embed(raypick_panels font ${RAYPICK_FONTS})
  raypick_embed(raypick_panels snippet ${PROJECT_SOURCE_DIR}/docs/snippets/*)
  target_link_libraries(raypick_panels PUBLIC raypick_editor ${RAYPICK_IMGUI})

  raypick_target(raypick_render LIBRARY render)
  raypick_embed(raypick_render shader ${PROJECT_SOURCE_DIR}/shaders/*)
  target_link_libraries(raypick_render PUBLIC raypick_draw ${RAYPICK_GLAD} ${RAYPICK_STB} ${RAYPICK_FMT})

  raypick_target(raypick_sandbox PROGRAM sandbox)
  target_link_libraries(raypick_sandbox PRIVATE raypick_panels raypick_render)
  if(EMSCRIPTEN)
    file(GLOB other_host CONFIGURE_DEPENDS sandbox/desktop/*.cpp)
    add_subdirectory(site)
  else()
    file(GLOB other_host CONFIGURE_DEPENDS sandbox/web/*.cpp)
    set_target_properties(raypick_sandbox PROPERTIES OUTPUT_NAME raypick-sandbox)
    target_link_libraries(raypick_sandbox PRIVATE ${RAYPICK_CLI11})
  endif()
  set_source_files_properties(${other_host} PROPERTIES HEADER_FILE_ONLY ON)

  raypick_optimize(-O2 raypick_render)
  raypick_optimize(-Og raypick_panels raypick_sandbox)
endif()

if(RAYPICK_TESTS)
  add_subdirectory(tests)
endif()
