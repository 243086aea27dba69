# raypick._engine, the native half of the Python package. pyproject.toml configures it.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module OPTIONAL_COMPONENTS Development.SABIModule)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
nanobind_add_module(raypick_python STABLE_ABI NOMINSIZE NB_SUPPRESS_WARNINGS NB_DOMAIN raypick ${sources})
raypick_compile_settings(raypick_python)
raypick_exact_arithmetic(raypick_python)
raypick_optimize(-O2 raypick_python)
target_link_libraries(raypick_python PRIVATE raypick::io)
set_target_properties(raypick_python PROPERTIES
  OUTPUT_NAME _engine INSTALL_RPATH_USE_LINK_PATH ON UNITY_BUILD_BATCH_SIZE 0)
# Other packages in the process bring their own Assimp, Draco and zlib, which must not take the place of ours.
if(APPLE)
  target_link_options(raypick_python PRIVATE LINKER:-exported_symbol,_PyInit__engine)
elseif(UNIX)
  target_link_options(raypick_python PRIVATE LINKER:--exclude-libs,ALL)
endif()
install(TARGETS raypick_python LIBRARY DESTINATION raypick)
file(GLOB licence ${nanobind_ROOT}/../../nanobind-*.dist-info/licenses/*)
install(FILES ${licence} DESTINATION ${CMAKE_INSTALL_DOCDIR}/third_party/nanobind)

raypick_program(raypick_python_bench EXCLUDE_FROM_ALL bench/native.cpp)
target_link_libraries(raypick_python_bench PRIVATE raypick::core)
