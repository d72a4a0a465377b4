# Both libraries come from one object file, in which only the C API is global. Rust's own symbols would clash with
# those of any other Rust library in the program, and rustc cannot give symbols versions.

set(system_libraries pthread ${CMAKE_DL_LIBS} m)
set(drop_unused LINKER:--gc-sections)

set(script "")
foreach(release IN LISTS releases)
  list(JOIN added_in_${release} ";\n  " functions)
  string(APPEND script "CHARWIRE_${release} {\nglobal:\n  ${functions};\nlocal: *;\n};\n")
endforeach()
set(version_script "${PROJECT_BINARY_DIR}/charwire.map")
file(GENERATE OUTPUT "${version_script}" CONTENT "${script}")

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
add_custom_target(charwire_rust DEPENDS "${object}")

add_library(charwire SHARED "${object}")
target_link_options(charwire PRIVATE "LINKER:--version-script=${version_script}"
                    LINKER:--no-undefined-version,--as-needed,-z,relro,-z,now,-z,noexecstack)
add_library(charwire_static STATIC "${object}")
