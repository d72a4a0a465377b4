# libcharwire-iconv.so, for LD_PRELOAD. It is installed in a folder of its own, so only those who ask for it get it.

add_library(charwire_iconv SHARED preload.c)
set_target_properties(charwire_iconv PROPERTIES OUTPUT_NAME charwire-iconv C_STANDARD 99 INSTALL_RPATH "$ORIGIN/..")
target_link_libraries(charwire_iconv PRIVATE charwire::charwire ${CMAKE_DL_LIBS})
install(TARGETS charwire_iconv LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}/charwire" COMPONENT iconv)

if(CHARWIRE_TESTS)
  add_executable(charwire_test_preload test.c)
  set_target_properties(charwire_test_preload PROPERTIES C_STANDARD 99)
  target_link_libraries(charwire_test_preload PRIVATE charwire_iconv charwire::charwire)
  add_test(NAME preload COMMAND charwire_test_preload)
endif()
