# `cpack` makes a tarball of everything, and `cpack -G DEB` a Debian package for each component.

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME "charwire-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PACKAGE_VENDOR "The charwire project")
set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR}" CACHE STRING "The maintainer of the Debian packages")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")

function(charwire_debian_package component name section description)
  set(CPACK_DEBIAN_${component}_PACKAGE_NAME ${name} PARENT_SCOPE)
  set(CPACK_DEBIAN_${component}_PACKAGE_SECTION ${section} PARENT_SCOPE)
  set(CPACK_DEBIAN_${component}_DESCRIPTION "${description}" PARENT_SCOPE)
endfunction()
charwire_debian_package(RUNTIME ${runtime_package} libs "The shared library.")
charwire_debian_package(DEVELOPMENT libcharwire-dev libdevel "Headers, static library, pkg-config and CMake files.")
charwire_debian_package(COMMAND charwire text "The charwire command.")
charwire_debian_package(UCHARDET libcharwire-uchardet libs "A drop-in libuchardet.so.0, off the library path.")
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS "${runtime_package} (= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_UCHARDET_PACKAGE_DEPENDS "libc6, ${runtime_package} (>= ${PROJECT_VERSION})")
# dpkg-shlibdeps cannot see a libcharwire that is not installed yet.
set(CPACK_DEBIAN_UCHARDET_PACKAGE_SHLIBDEPS OFF)

include(CPack)
