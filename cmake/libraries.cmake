# Makes both libraries from Cargo's archive. A file for each format of binary defines:
#   charwire, charwire_static  the libraries, of which the shared one exports just the C API
#   charwire_rust              the one owner of Cargo's rule, which a parallel build would else run for each library
#   system_libraries           what Rust's standard library needs
#   drop_unused                the option that spares a program the parts that it never calls

include(cmake/exports.cmake)
charwire_cargo(archive ${CMAKE_STATIC_LIBRARY_PREFIX}charwire${CMAKE_STATIC_LIBRARY_SUFFIX}
               rustc --lib --crate-type staticlib --no-default-features)

# Where the archive cannot be reworked: the shared library is linked from it, and the static one is a copy of it.
function(charwire_libraries_from_archive)
  add_custom_target(charwire_rust DEPENDS "${archive}")
  # CMake wants a source for each library. This one is renewed with the archive, so both are linked again.
  set(stub "${PROJECT_BINARY_DIR}/stub.c")
  file(GENERATE OUTPUT "${stub}" CONTENT "typedef int charwire_stub;\n")
  add_custom_command(OUTPUT "${archive}" APPEND COMMAND "${CMAKE_COMMAND}" -E touch "${stub}")
  add_library(charwire SHARED "${stub}")
  target_link_libraries(charwire PRIVATE "${archive}")
  add_library(charwire_static STATIC "${stub}")
  add_custom_command(TARGET charwire_static POST_BUILD VERBATIM
                     COMMAND "${CMAKE_COMMAND}" -E copy "${archive}" "$<TARGET_FILE:charwire_static>")
endfunction()

if(WIN32)
  include(cmake/formats/windows.cmake)
elseif(APPLE)
  include(cmake/formats/apple.cmake)
elseif(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  include(cmake/formats/elf.cmake)
else()
  message(FATAL_ERROR "The CMake build is for Windows, macOS and ELF systems such as Linux. Elsewhere, run `cargo "
                      "build --release` and use the libraries in target/release with the headers in include.")
endif()

set_target_properties(charwire PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_link_libraries(charwire PRIVATE ${system_libraries})
target_link_options(charwire PRIVATE ${drop_unused})

set_target_properties(charwire_static PROPERTIES EXPORT_NAME static)
# There charwire.lib is the import library.
if(NOT MSVC)
  set_target_properties(charwire_static PROPERTIES OUTPUT_NAME charwire)
endif()
target_link_libraries(charwire_static INTERFACE ${system_libraries})
target_link_options(charwire_static INTERFACE ${drop_unused})

foreach(library charwire charwire_static)
  add_dependencies(${library} charwire_rust)
  set_target_properties(${library} PROPERTIES LINKER_LANGUAGE C)
  target_include_directories(${library} INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
endforeach()
add_library(charwire::charwire ALIAS charwire)
add_library(charwire::static ALIAS charwire_static)
