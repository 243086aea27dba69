foreach(suite core tools explain io)
  raypick_tests(${suite}_tests ${suite})
  target_include_directories(${suite}_tests PRIVATE ../src)
  target_link_libraries(${suite}_tests PRIVATE raypick::core ${RAYPICK_HWY})
endforeach()
target_link_libraries(core_tests PRIVATE raypick::io)
target_link_libraries(io_tests PRIVATE raypick::io ${RAYPICK_FMT} ${RAYPICK_JSON})

if(NOT RAYPICK_TEST_SUITES)
  add_subdirectory(docs)
endif()

if(RAYPICK_INSTALL AND NOT CMAKE_CROSSCOMPILING)
  set(prefix ${CMAKE_CURRENT_BINARY_DIR}/installed)
  add_test(NAME install COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --config $<CONFIG> --prefix ${prefix})
  add_test(NAME find_package COMMAND ${CMAKE_CTEST_COMMAND} -C $<CONFIG>
    --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/consumer ${CMAKE_CURRENT_BINARY_DIR}/consumer
    --build-generator ${CMAKE_GENERATOR}
    --build-options -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DCMAKE_CXX_FLAGS=${CMAKE_CXX_FLAGS}
      "-DCMAKE_PREFIX_PATH=${prefix};${CMAKE_PREFIX_PATH}" -DWAY=find_package -DSETTINGS=fast_aligned
    --test-command ${CMAKE_CTEST_COMMAND} -C $<CONFIG> --output-on-failure)
  set_tests_properties(install PROPERTIES FIXTURES_SETUP installed)
  set_tests_properties(find_package PROPERTIES FIXTURES_REQUIRED installed)
endif()
