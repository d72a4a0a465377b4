# Each program here is a test. `cargo test` builds and runs the same ones.

file(GLOB programs CONFIGURE_DEPENDS *.c)
include(CheckLanguage)
check_language(CXX)
if(CMAKE_CXX_COMPILER)
  enable_language(CXX)
  file(GLOB programs CONFIGURE_DEPENDS *.c *.cpp)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # In an optimised build, which is the one that must fit a small stack.
  list(APPEND programs native/stack.c)
endif()

if(MSVC)
  # These use POSIX threads.
  list(FILTER programs EXCLUDE REGEX "/(threads|reloading)\\.c$")
  add_compile_options(/utf-8)
else()
  link_libraries(pthread ${CMAKE_DL_LIBS})
endif()
if(WIN32 AND NOT CMAKE_RUNTIME_OUTPUT_DIRECTORY)
  # Windows looks for a DLL beside the program.
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endif()
# Or reloading.c could not unload the library.
if(APPLE)
  add_link_options(LINKER:-dead_strip_dylibs)
elseif(NOT WIN32)
  add_link_options(LINKER:--as-needed)
endif()

foreach(source IN LISTS programs)
  get_filename_component(name "${source}" NAME)
  string(MAKE_C_IDENTIFIER "charwire_test_${name}" program)
  add_executable(${program} "${source}")
  set_target_properties(${program} PROPERTIES C_STANDARD 99 CXX_STANDARD 11)
  target_link_libraries(${program} PRIVATE charwire::charwire)
  add_test(NAME ${name} COMMAND ${program})
endforeach()
