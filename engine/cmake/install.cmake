# The installed package, and the archive that CPack makes of it.
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/raypick)

# raypick_install_component(COMPONENT [TARGETS library... PACKAGES name...]) installs raypick::COMPONENT. Each library
# that it links is either installed with it, if it was built here, or added to COMPONENT_packages, to be found again.
function(raypick_install_component component)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "TARGETS;PACKAGES")
  set_target_properties(raypick_${component} PROPERTIES EXPORT_NAME ${component})
  install(TARGETS raypick_${component} EXPORT raypick-${component}
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  set(packages Threads)
  foreach(target package IN ZIP_LISTS arg_TARGETS arg_PACKAGES)
    get_target_property(imported ${target} IMPORTED)
    if(imported)
      list(APPEND packages ${package})
    else()
      set_target_properties(${target} PROPERTIES EXPORT_NAME detail_${package} PUBLIC_HEADER "")
      install(TARGETS ${target} EXPORT raypick-${component} ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/raypick)
    endif()
  endforeach()
  install(EXPORT raypick-${component} NAMESPACE raypick:: DESTINATION ${package_dir})
  set(${component}_packages ${packages} PARENT_SCOPE)
endfunction()

raypick_install_component(core TARGETS ${RAYPICK_HWY} PACKAGES hwy)
raypick_install_component(diagnose)
install(DIRECTORY engine/include/ ${PROJECT_BINARY_DIR}/engine/include/ TYPE INCLUDE
  PATTERN io EXCLUDE PATTERN io.hpp EXCLUDE)
if(RAYPICK_FETCHED_GLM)
  install(DIRECTORY ${RAYPICK_FETCHED_GLM}/glm DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/raypick/third_party
    FILES_MATCHING REGEX "\\.(h|hpp|inl)$")
endif()

if(RAYPICK_IO)
  raypick_install_component(io TARGETS ${RAYPICK_IO_LIBRARIES} PACKAGES ${RAYPICK_IO_PACKAGES})
  install(DIRECTORY engine/include/raypick/io DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/raypick)
  install(FILES engine/include/raypick/io.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/raypick)
endif()

if(RAYPICK_C)
  raypick_install_component(c)
endif()

configure_package_config_file(engine/cmake/raypick-config.cmake.in raypick-config.cmake
  INSTALL_DESTINATION ${package_dir} PATH_VARS CMAKE_INSTALL_INCLUDEDIR NO_SET_AND_CHECK_MACRO)
# A program that asks for an earlier version gets this one; the changelog has any step that it then needs.
write_basic_package_version_file(raypick-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/raypick-config.cmake ${PROJECT_BINARY_DIR}/raypick-config-version.cmake
  DESTINATION ${package_dir})

if(RAYPICK_PROGRAMS)
  install(TARGETS raypick_cli)
endif()
if(RAYPICK_SANDBOX)
  install(TARGETS raypick_sandbox)
endif()

if(PROJECT_IS_TOP_LEVEL)
  install(FILES README.md TYPE DOC)
  install(DIRECTORY docs TYPE DOC)
  # The manual links to these.
  install(DIRECTORY engine/examples DESTINATION ${CMAKE_INSTALL_DOCDIR}/engine PATTERN CMakeLists.txt EXCLUDE)
  if(MSVC)
    # The libraries use the DLL runtime, as their users' projects do by default. So the programs need it beside them.
    include(InstallRequiredSystemLibraries)
  endif()
  set(CPACK_GENERATOR TGZ)
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
  endif()
  set(CPACK_PACKAGE_FILE_NAME raypick-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_STRIP_FILES ON)
  include(CPack)
endif()
