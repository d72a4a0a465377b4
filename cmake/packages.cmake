# `cpack` makes an archive of everything, and `cpack -G DEB` a Debian package for each component.

set(CPACK_GENERATOR TGZ)
if(WIN32)
  set(CPACK_GENERATOR ZIP)
endif()
set(CPACK_PACKAGE_FILE_NAME "charwire-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PACKAGE_VENDOR "The charwire project")
set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR} <nobody@charwire.invalid>" CACHE STRING
    "The maintainer of the Debian packages, as Name <address>")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/debian.cmake")

function(charwire_debian_package component name section description)
  set(CPACK_DEBIAN_${component}_PACKAGE_NAME ${name} PARENT_SCOPE)
  set(CPACK_DEBIAN_${component}_PACKAGE_SECTION ${section} PARENT_SCOPE)
  set(CPACK_DEBIAN_${component}_PACKAGE_SOURCE charwire PARENT_SCOPE)
  set(CPACK_DEBIAN_${component}_DESCRIPTION
      "charwire names the encoding and language of unknown bytes, converts between
encodings, cleans dirty feeds, and reads and writes text in headers and URLs.
.
This package has ${description}." PARENT_SCOPE)
endfunction()

charwire_debian_package(RUNTIME ${runtime_package} libs "the shared library")
# Debian asks for a trigger, which CPack does not write.
set(control "${PROJECT_BINARY_DIR}/debian")
file(WRITE "${control}/triggers" "activate-noawait ldconfig\n")
file(WRITE "${control}/shlibs" "libcharwire ${PROJECT_VERSION_MAJOR} ${runtime_package} (>= ${PROJECT_VERSION})\n")
set(CPACK_DEBIAN_RUNTIME_PACKAGE_CONTROL_EXTRA "${control}/triggers" "${control}/shlibs")

charwire_debian_package(DEVELOPMENT libcharwire-dev libdevel "the headers, the static library and the manual")
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS "${runtime_package} (= ${PROJECT_VERSION})")

charwire_debian_package(COMMAND charwire text "the command")

charwire_debian_package(UCHARDET libcharwire-uchardet libs "a drop-in libuchardet.so.0, off the library path")
charwire_debian_package(ICONV libcharwire-iconv libs "a drop-in iconv for LD_PRELOAD")
charwire_debian_package(UCSDET libcharwire-ucsdet libs "a drop-in for the charset detector of ICU")
foreach(drop_in UCHARDET ICONV UCSDET)
  set(CPACK_DEBIAN_${drop_in}_PACKAGE_DEPENDS "libc6, ${runtime_package} (>= ${PROJECT_VERSION})")
  # dpkg-shlibdeps cannot see a libcharwire that is not installed yet.
  set(CPACK_DEBIAN_${drop_in}_PACKAGE_SHLIBDEPS OFF)
endforeach()
if(CHARWIRE_UCSDET)
  string(APPEND CPACK_DEBIAN_UCSDET_PACKAGE_DEPENDS ", libicu${CHARWIRE_ICU_MAJOR}")
endif()

include(CPack)
