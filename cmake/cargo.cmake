# Finds a Rust that is new enough, and runs Cargo.

set(advice "charwire needs cargo and rustc ${minimum_rust} or later. Install them with rustup (https://rustup.rs) or "
           "from your system's packages, and put them on PATH.")
foreach(tool cargo rustc)
  string(TOUPPER "CHARWIRE_${tool}" program)
  find_program(${program} ${tool} NO_CMAKE_FIND_ROOT_PATH)
  execute_process(COMMAND "${${program}}" --version WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" OUTPUT_VARIABLE answer)
  if(NOT answer MATCHES "^${tool} ([0-9.]+)")
    set(problem "No working ${tool} was found.")
  elseif(CMAKE_MATCH_1 VERSION_LESS minimum_rust)
    set(problem "${${program}} is version ${CMAKE_MATCH_1}, which is too old.")
  else()
    continue()
  endif()
  # The next run must look again, or it would miss the Rust that the user has just installed.
  unset(CHARWIRE_CARGO CACHE)
  unset(CHARWIRE_RUSTC CACHE)
  message(FATAL_ERROR "${problem}\n" ${advice})
endforeach()

if(CMAKE_CROSSCOMPILING AND NOT CHARWIRE_RUST_TARGET)
  message(FATAL_ERROR "A cross build needs Rust's name for the target, as in "
                      "-DCHARWIRE_RUST_TARGET=aarch64-unknown-linux-gnu")
endif()

file(GLOB_RECURSE rust_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/*")

# Adds a rule that makes `file` with `cargo ARGN`, and sets `out` to its path. Each file has a target folder of its
# own, since the command's build would overwrite the archive.
function(charwire_cargo out file)
  set(folder "${PROJECT_BINARY_DIR}/cargo/${out}")
  set(product "${folder}/release/${file}")
  set(cross "")
  if(CHARWIRE_RUST_TARGET)
    set(product "${folder}/${CHARWIRE_RUST_TARGET}/release/${file}")
    set(cross --target ${CHARWIRE_RUST_TARGET} --config "target.${CHARWIRE_RUST_TARGET}.linker='${CMAKE_C_COMPILER}'")
  endif()
  add_custom_command(
    OUTPUT "${product}"
    # Make names a job server that it does not pass on.
    COMMAND "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS --unset=MFLAGS "RUSTC=${CHARWIRE_RUSTC}"
            "${CHARWIRE_CARGO}" ${ARGN} --release --locked --target-dir "${folder}" ${cross}
    COMMAND "${CMAKE_COMMAND}" -E touch_nocreate "${product}"
    DEPENDS ${rust_sources} Cargo.toml Cargo.lock build.rs
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    COMMENT "Building ${file} with Cargo"
    USES_TERMINAL VERBATIM)
  set(${out} "${product}" PARENT_SCOPE)
endfunction()
