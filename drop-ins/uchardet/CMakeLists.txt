# libuchardet.so.0 on top of charwire. It is installed in folders of its own, so it never replaces the real one.

add_library(charwire_uchardet SHARED uchardet.c)
set_target_properties(charwire_uchardet PROPERTIES OUTPUT_NAME uchardet SOVERSION 0 C_STANDARD 99
                                                   INSTALL_RPATH "$ORIGIN/..")
target_include_directories(charwire_uchardet PUBLIC .)
target_link_libraries(charwire_uchardet PRIVATE charwire::charwire)

install(TARGETS charwire_uchardet LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}/charwire" COMPONENT uchardet)
# Programs say <uchardet.h> or <uchardet/uchardet.h>. The folder above must stay off their path: it has an iconv.h.
foreach(folder uchardet uchardet/uchardet)
  install(FILES uchardet.h DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/charwire/${folder}" COMPONENT uchardet)
endforeach()
charwire_install_pkg_config(uchardet.pc.in charwire/pkgconfig uchardet)

if(CHARWIRE_TESTS)
  add_executable(charwire_test_uchardet test.c)
  set_target_properties(charwire_test_uchardet PROPERTIES C_STANDARD 99)
  target_link_libraries(charwire_test_uchardet PRIVATE charwire_uchardet charwire::charwire)
  add_test(NAME uchardet COMMAND charwire_test_uchardet)
endif()
