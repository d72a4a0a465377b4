# Each program here is a test. `cargo test` builds and runs the same ones.

file(GLOB programs CONFIGURE_DEPENDS *.c)
include(CheckLanguage)
check_language(CXX)
if(CMAKE_CXX_COMPILER)
  enable_language(CXX)
  file(GLOB programs CONFIGURE_DEPENDS *.c *.cpp)
endif()
# In an optimised build, which is the one that must fit a small stack.
list(APPEND programs native/stack.c)

foreach(source IN LISTS programs)
  get_filename_component(name "${source}" NAME)
  string(MAKE_C_IDENTIFIER "charwire_test_${name}" program)
  add_executable(${program} "${source}")
  set_target_properties(${program} PROPERTIES C_STANDARD 99 CXX_STANDARD 11)
  target_link_libraries(${program} PRIVATE charwire::charwire pthread ${CMAKE_DL_LIBS})
  # Or reloading.c could not unload the library.
  target_link_options(${program} PRIVATE LINKER:--as-needed)
  add_test(NAME ${name} COMMAND ${program})
endforeach()
