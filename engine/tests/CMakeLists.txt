foreach(suite core tools explain diagnose io)
  raypick_tests(${suite}_tests ${suite})
  target_include_directories(${suite}_tests PRIVATE ../src)
  target_link_libraries(${suite}_tests PRIVATE raypick::core ${RAYPICK_HWY})
endforeach()
target_link_libraries(core_tests PRIVATE raypick::io)
target_link_libraries(diagnose_tests PRIVATE raypick::diagnose)
target_link_libraries(io_tests PRIVATE raypick::io ${RAYPICK_FMT} ${RAYPICK_JSON} ${RAYPICK_IO_HEADERS}
  ${RAYPICK_MESHOPTIMIZER})
target_compile_definitions(io_tests PRIVATE
  RAYPICK_WITH_DRACO=$<BOOL:${RAYPICK_DRACO}> RAYPICK_WITH_KTX2=$<BOOL:${RAYPICK_KTX2}>
  RAYPICK_WITH_WEBP=$<BOOL:${RAYPICK_WEBP}>)

if(RAYPICK_C)
  raypick_tests(c_tests c)
  target_link_libraries(c_tests PRIVATE raypick::c raypick::core)
  # It includes an earlier raypick.h in place of today's.
  set_source_files_properties(c/released_header_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()

if(RAYPICK_C AND NOT RAYPICK_TEST_SUITES)
  add_subdirectory(docs)
  target_link_libraries(docs_tests PRIVATE raypick::c)
endif()

if(RAYPICK_INSTALL AND NOT CMAKE_CROSSCOMPILING)
  set(prefix ${CMAKE_CURRENT_BINARY_DIR}/installed)
  add_test(NAME install COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --config $<CONFIG> --prefix ${prefix})
  set_tests_properties(install PROPERTIES FIXTURES_SETUP installed)

  if(DEFINED CMAKE_MSVC_RUNTIME_LIBRARY)
    set(same_runtime -DCMAKE_MSVC_RUNTIME_LIBRARY=${CMAKE_MSVC_RUNTIME_LIBRARY})
  endif()

  # raypick_test_project(NAME FOLDER CMAKE_ARGUMENT...) builds and tests a project against the installed package.
  function(raypick_test_project name folder)
    add_test(NAME ${name} COMMAND ${CMAKE_CTEST_COMMAND} -C $<CONFIG>
      --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/${folder} ${CMAKE_CURRENT_BINARY_DIR}/${folder}
      --build-generator ${CMAKE_GENERATOR}
      --build-options -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DCMAKE_CXX_FLAGS=${CMAKE_CXX_FLAGS}
        "-DCMAKE_PREFIX_PATH=${prefix};${CMAKE_PREFIX_PATH}" ${same_runtime} ${ARGN}
      --test-command ${CMAKE_CTEST_COMMAND} -C $<CONFIG> --output-on-failure --no-tests=error)
    set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED installed)
  endfunction()

  raypick_test_project(find_package consumer -DWAY=find_package -DSETTINGS=fast_aligned)
  raypick_test_project(released_0.1 released/0.1)
  if(RAYPICK_C)
    raypick_test_project(c_consumer c_consumer)
    raypick_test_project(released_0.2 released/0.2 -DBUNNY=${RAYPICK_BUNNY})
  endif()
endif()
