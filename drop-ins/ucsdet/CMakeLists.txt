# libcharwire-ucsdet.so, for LD_PRELOAD or to link before ICU. ICU's headers give its functions that ICU's suffix.

find_package(ICU REQUIRED COMPONENTS uc)
find_package(Threads REQUIRED)
string(REGEX MATCH "^[0-9]+" major "${ICU_VERSION}")
set(CHARWIRE_ICU_MAJOR ${major} PARENT_SCOPE)

add_library(charwire_ucsdet SHARED ucsdet.c names.c)
set_target_properties(charwire_ucsdet PROPERTIES OUTPUT_NAME charwire-ucsdet C_STANDARD 11 INSTALL_RPATH "$ORIGIN/..")
target_link_libraries(charwire_ucsdet PRIVATE charwire::charwire Threads::Threads PUBLIC ICU::uc)
install(TARGETS charwire_ucsdet LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}/charwire" COMPONENT ucsdet)

if(CHARWIRE_TESTS)
  add_executable(charwire_test_ucsdet test.c)
  set_target_properties(charwire_test_ucsdet PROPERTIES C_STANDARD 11)
  target_link_libraries(charwire_test_ucsdet PRIVATE charwire_ucsdet charwire::charwire)
  add_test(NAME ucsdet COMMAND charwire_test_ucsdet)
endif()
