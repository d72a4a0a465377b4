# libcharwire.1.dylib and the static library, for one architecture.

list(LENGTH CMAKE_OSX_ARCHITECTURES architectures)
if(architectures GREATER 1)
  message(FATAL_ERROR "Cargo builds for one architecture at a time. Build for each, and join the results with lipo.")
endif()

# libSystem has all that is needed, and is always linked.
set(system_libraries "")
set(drop_unused LINKER:-dead_strip)

list(JOIN exports "\n_" functions)
set(symbols "${PROJECT_BINARY_DIR}/charwire.exports")
file(GENERATE OUTPUT "${symbols}" CONTENT "_${functions}\n")

charwire_libraries_from_archive()
list(TRANSFORM exports PREPEND LINKER:-u,_ OUTPUT_VARIABLE roots)
target_link_options(charwire PRIVATE "LINKER:-exported_symbols_list,${symbols}" ${roots})
# The install name is @rpath/libcharwire.1.dylib, unless CMAKE_INSTALL_NAME_DIR fixes it.
set_target_properties(charwire PROPERTIES MACOSX_RPATH ON)
