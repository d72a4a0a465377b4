# The charwire command, which carries its own copy of the library.

charwire_cargo(command charwire${CMAKE_EXECUTABLE_SUFFIX} build --bin charwire)
add_custom_target(charwire_command ALL DEPENDS "${command}")
# Not before the archive has been copied out of Cargo's folder.
add_dependencies(charwire_command charwire_rust)

set(share "${CMAKE_INSTALL_DATADIR}")
install(PROGRAMS "${command}" TYPE BIN COMPONENT command)
# CMake strips only what it has linked itself.
if(CMAKE_STRIP)
  install(CODE "if(CMAKE_INSTALL_DO_STRIP)
    get_filename_component(bin [[${CMAKE_INSTALL_BINDIR}]] ABSOLUTE BASE_DIR \"\${CMAKE_INSTALL_PREFIX}/\")
    execute_process(COMMAND [[${CMAKE_STRIP}]] \"\$ENV{DESTDIR}\${bin}/charwire${CMAKE_EXECUTABLE_SUFFIX}\")
  endif()" COMPONENT command)
endif()
install(DIRECTORY share/man/ DESTINATION "${CMAKE_INSTALL_MANDIR}/man1" COMPONENT command)
install(FILES share/completions/charwire.bash DESTINATION "${share}/bash-completion/completions" RENAME charwire
        COMPONENT command)
install(FILES share/completions/charwire.fish DESTINATION "${share}/fish/vendor_completions.d" COMPONENT command)
install(FILES share/completions/_charwire DESTINATION "${share}/zsh/site-functions" COMPONENT command)
charwire_install_licences(charwire command)
