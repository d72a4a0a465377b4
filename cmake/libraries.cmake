# Both libraries come from one object file, in which only the C API is global. Rust's own symbols would clash with
# those of any other Rust library in the program, and rustc cannot give symbols versions.

if(NOT CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  message(FATAL_ERROR "The CMake build is for ELF systems such as Linux. Elsewhere, run `cargo build --release` and "
                      "use the libraries in target/release with the headers in include.")
endif()

# abi.txt gives the functions, and the release that added each.
file(STRINGS cmake/abi.txt entries REGEX "^[0-9.]+ [^#].*\\)$")
set(exports "")
set(releases "")
foreach(entry IN LISTS entries)
  if(entry MATCHES "^([0-9.]+) .*(charwire_[a-z0-9_]+)\\([^*]")
    list(APPEND exports ${CMAKE_MATCH_2})
    list(APPEND releases ${CMAKE_MATCH_1})
    string(APPEND added_in_${CMAKE_MATCH_1} "  ${CMAKE_MATCH_2};\n")
  endif()
endforeach()
list(REMOVE_DUPLICATES releases)
set(script "")
foreach(release IN LISTS releases)
  string(APPEND script "CHARWIRE_${release} {\nglobal:\n${added_in_${release}}local: *;\n};\n")
endforeach()
set(version_script "${PROJECT_BINARY_DIR}/charwire.map")
file(GENERATE OUTPUT "${version_script}" CONTENT "${script}")

charwire_cargo(archive libcharwire.a rustc --lib --crate-type staticlib --no-default-features)

# CMAKE_LINKER may be an LLD that lacks --force-group-allocation.
execute_process(COMMAND "${CMAKE_C_COMPILER}" -print-prog-name=ld OUTPUT_VARIABLE ld OUTPUT_STRIP_TRAILING_WHITESPACE)
list(TRANSFORM exports PREPEND --undefined= OUTPUT_VARIABLE roots)
set(object "${PROJECT_BINARY_DIR}/charwire.o")
add_custom_command(
  OUTPUT "${object}"
  COMMAND "${ld}" -r --force-group-allocation ${roots} "${archive}" -o charwire-all.o
  COMMAND "${CMAKE_OBJCOPY}" --wildcard --keep-global-symbol=charwire_* --remove-section=.llvmbc
          --remove-section=.llvmcmd charwire-all.o "${object}"
  DEPENDS "${archive}" "${version_script}"
  COMMENT "Hiding all symbols but the C API"
  VERBATIM)
# One owner for the rule, or a parallel build would run it once for each library.
add_custom_target(charwire_object DEPENDS "${object}")

set(system_libraries pthread ${CMAKE_DL_LIBS} m)

add_library(charwire SHARED "${object}")
set_target_properties(charwire PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_link_libraries(charwire PRIVATE ${system_libraries})
target_link_options(charwire PRIVATE "LINKER:--version-script=${version_script}"
                    LINKER:--no-undefined-version,--gc-sections,--as-needed,-z,relro,-z,now,-z,noexecstack)

add_library(charwire_static STATIC "${object}")
set_target_properties(charwire_static PROPERTIES OUTPUT_NAME charwire EXPORT_NAME static)
target_link_libraries(charwire_static INTERFACE ${system_libraries})
# This is what spares a program the parts that it never calls.
target_link_options(charwire_static INTERFACE LINKER:--gc-sections)

foreach(library charwire charwire_static)
  add_dependencies(${library} charwire_object)
  set_target_properties(${library} PROPERTIES LINKER_LANGUAGE C)
  target_include_directories(${library} INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
endforeach()
add_library(charwire::charwire ALIAS charwire)
add_library(charwire::static ALIAS charwire_static)
