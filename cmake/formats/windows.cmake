# charwire.dll with its import library, and the static library, for MinGW and MSVC.

set(system_libraries kernel32 ntdll userenv ws2_32 dbghelp)

list(JOIN exports "\n  " functions)
set(definitions "${PROJECT_BINARY_DIR}/charwire.def")
file(GENERATE OUTPUT "${definitions}" CONTENT "EXPORTS\n  ${functions}\n")

charwire_libraries_from_archive()
target_sources(charwire PRIVATE "${definitions}")
set_target_properties(charwire PROPERTIES PREFIX "")
if(MSVC)
  # Its linker drops what is unused by itself, but for a debug build.
  set(drop_unused "")
  # Rust always asks for the release runtime.
  set_target_properties(charwire PROPERTIES MSVC_RUNTIME_LIBRARY MultiThreadedDLL)
else()
  set(drop_unused LINKER:--gc-sections)
  # So that the DLL needs none of the compiler's beside it.
  target_link_options(charwire PRIVATE -static)
endif()
