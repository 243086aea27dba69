# What the manual of raypick 0.2.0 showed. Later releases must build and pass it unchanged.
cmake_minimum_required(VERSION 3.25)
project(raypick_0_2 C CXX)
find_package(raypick 0.2 REQUIRED COMPONENTS io c)
configure_file(${BUNNY} bunny.obj COPYONLY)

add_executable(manual manual.cpp)
target_link_libraries(manual PRIVATE raypick::io raypick::c)
add_executable(minimal minimal.cpp)
target_link_libraries(minimal PRIVATE raypick::core)
add_executable(pick pick.c)
target_link_libraries(pick PRIVATE raypick::c)
# This one sees only the header of 0.2.0, as a program that was built then and is given today's library.
add_executable(old_header pick.c)
target_include_directories(old_header BEFORE PRIVATE include)
target_link_libraries(old_header PRIVATE raypick::c)

enable_testing()
foreach(program IN ITEMS manual minimal pick old_header)
  add_test(NAME ${program} COMMAND ${program})
  set_tests_properties(${program} PROPERTIES # Windows looks for a DLL on the path.
    ENVIRONMENT_MODIFICATION PATH=path_list_prepend:$<TARGET_FILE_DIR:raypick::c>)
endforeach()
set_tests_properties(minimal PROPERTIES PASS_REGULAR_EXPRESSION "^hit at z = 1\npasses 3.2 px to its right\n$")
set_tests_properties(pick old_header PROPERTIES
  PASS_REGULAR_EXPRESSION "^hit 4711 at x = 0.5\npasses 3 px to its right\n$")
