find_package(Python3 REQUIRED COMPONENTS Interpreter)
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
add_custom_command(OUTPUT doc_examples.cpp VERBATIM
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/extract.py ${PROJECT_SOURCE_DIR} doc_examples.cpp
  DEPENDS extract.py ${pages})

raypick_program(docs_tests ${CMAKE_CURRENT_BINARY_DIR}/doc_examples.cpp)
raypick_use_googletest(docs_tests)
set_target_properties(docs_tests PROPERTIES UNITY_BUILD OFF)
target_link_libraries(docs_tests PRIVATE raypick::io)
target_compile_definitions(docs_tests PRIVATE RAYPICK_SCRATCH_DIR="${CMAKE_CURRENT_BINARY_DIR}/scratch")
if(NOT MSVC)
  target_compile_options(docs_tests PRIVATE -Wno-shadow -Wno-unused)
endif()
