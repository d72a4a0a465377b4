# Installs the libraries, and what finds them. Every path is relative, so an installed tree can be moved.

include(CMakePackageConfigHelpers)

# Installs the .pc file for `template` in `folder` under the library folder.
function(charwire_install_pkg_config template folder component)
  file(RELATIVE_PATH to_prefix "${CMAKE_INSTALL_FULL_LIBDIR}/${folder}" "${CMAKE_INSTALL_PREFIX}")
  string(REGEX REPLACE "/$" "" to_prefix "${to_prefix}")
  file(RELATIVE_PATH libdir "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_LIBDIR}")
  file(RELATIVE_PATH includedir "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  list(TRANSFORM system_libraries PREPEND -l OUTPUT_VARIABLE private_libraries)
  list(TRANSFORM drop_unused REPLACE "^LINKER:" "-Wl," OUTPUT_VARIABLE private_flags)
  string(JOIN " " private_libraries ${private_flags} ${private_libraries})
  get_filename_component(name "${template}" NAME_WLE)
  configure_file("${template}" "${name}" @ONLY)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${name}" DESTINATION "${CMAKE_INSTALL_LIBDIR}/${folder}"
          COMPONENT ${component})
endfunction()

# Packages are installed apart, so each has its own copy.
function(charwire_install_licences package component)
  file(GLOB licences "${PROJECT_SOURCE_DIR}/LICENSE-*" "${PROJECT_SOURCE_DIR}/NOTICE*")
  install(FILES ${licences} DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/${package}" COMPONENT ${component})
endfunction()

set(runtime_package libcharwire${PROJECT_VERSION_MAJOR})
charwire_install_licences(${runtime_package} runtime)

install(TARGETS charwire charwire_static EXPORT charwire
        RUNTIME COMPONENT runtime
        LIBRARY COMPONENT runtime NAMELINK_COMPONENT development
        ARCHIVE COMPONENT development
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY include/ TYPE INCLUDE COMPONENT development)
charwire_install_licences(libcharwire-dev development)
install(FILES CHANGELOG.md DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/${runtime_package}" COMPONENT runtime)

# Each function's name leads to the one page.
set(pages share/man3/charwire.3)
foreach(function IN LISTS exports)
  file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/man3/${function}.3" CONTENT ".so man3/charwire.3\n")
  list(APPEND pages "${PROJECT_BINARY_DIR}/man3/${function}.3")
endforeach()
install(FILES ${pages} DESTINATION "${CMAKE_INSTALL_MANDIR}/man3" COMPONENT development)

charwire_install_pkg_config(cmake/charwire.pc.in pkgconfig development)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/charwire")
write_basic_package_version_file(charwireConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT charwire NAMESPACE charwire:: FILE charwireTargets.cmake DESTINATION "${package_folder}"
        COMPONENT development)
install(FILES cmake/charwireConfig.cmake "${PROJECT_BINARY_DIR}/charwireConfigVersion.cmake"
        DESTINATION "${package_folder}" COMPONENT development)
