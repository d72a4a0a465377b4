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

set(cargo_folder "${PROJECT_BINARY_DIR}/cargo")
if(NOT "$ENV{CARGO_TARGET_DIR}" STREQUAL "")
  get_filename_component(cargo_folder "$ENV{CARGO_TARGET_DIR}" ABSOLUTE BASE_DIR "${PROJECT_BINARY_DIR}")
endif()

# Adds a rule that makes `file` with `cargo ARGN`, and sets `out` to the path of a copy. Cargo's own is not safe to use:
# the command's build overwrites the archive.
function(charwire_cargo out file)
  set(product "${cargo_folder}/release/${file}")
  set(copy "${PROJECT_BINARY_DIR}/rust/${file}")
  set(cross "")
  if(CHARWIRE_RUST_TARGET)
    set(product "${cargo_folder}/${CHARWIRE_RUST_TARGET}/release/${file}")
    set(cross --target ${CHARWIRE_RUST_TARGET})
    # For MSVC, rustc runs the linker itself and not through the compiler.
    if(NOT MSVC)
      list(APPEND cross --config "target.${CHARWIRE_RUST_TARGET}.linker='${CMAKE_C_COMPILER}'")
    endif()
  endif()
  add_custom_command(
    OUTPUT "${copy}"
    # Make names a job server that it does not pass on.
    COMMAND "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS --unset=MFLAGS "RUSTC=${CHARWIRE_RUSTC}"
            "${CHARWIRE_CARGO}" ${ARGN} --release --locked --target-dir "${cargo_folder}" ${cross}
    COMMAND "${CMAKE_COMMAND}" -E copy "${product}" "${copy}"
    DEPENDS ${rust_sources} Cargo.toml Cargo.lock build.rs
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    COMMENT "Building ${file} with Cargo"
    USES_TERMINAL VERBATIM)
  set(${out} "${copy}" PARENT_SCOPE)
endfunction()
