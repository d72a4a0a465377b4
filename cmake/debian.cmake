# CPack runs this on the files that it has staged. It gives each Debian package what Debian's policy asks for.

if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()

function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

get_filename_component(source "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
file(READ "${source}/NOTICE" notice)
file(READ "${source}/LICENSE-MIT" mit)
file(READ "${source}/LICENSE-THIRD-PARTY" third_party)
string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)

foreach(component IN LISTS CPACK_COMPONENTS_ALL)
  string(TOUPPER ${component} upper)
  set(package ${CPACK_DEBIAN_${upper}_PACKAGE_NAME})
  set(root "${CPACK_TEMPORARY_DIRECTORY}/${component}")
  set(doc "${root}/usr/share/doc/${package}")

  file(GLOB licences "${doc}/LICENSE-*" "${doc}/NOTICE")
  if(licences)
    file(REMOVE ${licences})
  endif()
  file(WRITE "${doc}/copyright"
       "charwire is under the MIT licence below or, as you choose, the Apache License 2.0, which is in\n"
       "/usr/share/common-licenses/Apache-2.0.\n\n${mit}\n${notice}\n${third_party}")
  file(WRITE "${doc}/changelog"
       "charwire (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
       "  * See CHANGELOG.md in the package of the shared library.\n\n"
       " -- ${CPACK_PACKAGE_CONTACT}  ${date}\n")

  file(GLOB_RECURSE pages RELATIVE "${root}" "${root}/*")
  list(FILTER pages INCLUDE REGEX "/man/man[0-9]/")
  run(gzip -9n "${doc}/changelog" ${pages} WORKING_DIRECTORY "${root}")
  run(chmod -R u=rwX,go=rX "${root}")
endforeach()
