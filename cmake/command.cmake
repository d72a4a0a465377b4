# The charwire command, which carries its own copy of the library.

charwire_cargo(command charwire build --bin charwire)
add_custom_target(charwire_command ALL DEPENDS "${command}")

set(share "${CMAKE_INSTALL_DATADIR}")
install(PROGRAMS "${command}" TYPE BIN COMPONENT command)
install(DIRECTORY share/man/ DESTINATION "${CMAKE_INSTALL_MANDIR}/man1" COMPONENT command)
install(FILES share/completions/charwire.bash DESTINATION "${share}/bash-completion/completions" RENAME charwire
        COMPONENT command)
install(FILES share/completions/charwire.fish DESTINATION "${share}/fish/vendor_completions.d" COMPONENT command)
install(FILES share/completions/_charwire DESTINATION "${share}/zsh/site-functions" COMPONENT command)
charwire_install_licences(charwire command)
