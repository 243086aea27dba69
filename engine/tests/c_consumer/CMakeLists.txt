# Projects that cannot use raypick's C++ interface, against the installed raypick::c.
cmake_minimum_required(VERSION 3.25)
project(c_consumer C)

# It is found before C++ is enabled, and must bring no other package and no language standard along.
find_package(raypick 0.2 REQUIRED COMPONENTS c)
get_cmake_property(found PACKAGES_FOUND)
get_target_property(features raypick::c INTERFACE_COMPILE_FEATURES)
if(features OR NOT found STREQUAL "raypick")
  message(FATAL_ERROR "raypick::c brings along ${found} ${features}")
endif()
enable_language(CXX)

set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)
if(NOT MSVC)
  add_compile_options(-Wall -Wextra -Wpedantic -Werror "$<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions;-fno-rtti>")
endif()
link_libraries(raypick::c)
set(examples ${CMAKE_CURRENT_SOURCE_DIR}/../../examples/c)
add_executable(c99 ${examples}/pick.c)
add_executable(no_exceptions no_exceptions.cpp)

enable_testing()
add_test(NAME c99 COMMAND c99)
set_tests_properties(c99 PROPERTIES PASS_REGULAR_EXPRESSION "^hit 4711 at x = 0.5\npasses 3 px to its right\n$")
add_test(NAME no_exceptions COMMAND no_exceptions)
set_tests_properties(c99 no_exceptions PROPERTIES # Windows looks for a DLL on the path.
  ENVIRONMENT_MODIFICATION PATH=path_list_prepend:$<TARGET_FILE_DIR:raypick::c>)
