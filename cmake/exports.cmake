# Reads abi.txt. Sets `exports` to the functions, `releases` to those that added any, and `added_in_RELEASE` to theirs.

file(STRINGS cmake/abi.txt entries REGEX "^[0-9.]+ [^#].*\\)$")
set(exports "")
set(releases "")
foreach(entry IN LISTS entries)
  if(entry MATCHES "^([0-9.]+) .*(charwire_[a-z0-9_]+)\\([^*]")
    list(APPEND exports ${CMAKE_MATCH_2})
    list(APPEND releases ${CMAKE_MATCH_1})
    list(APPEND added_in_${CMAKE_MATCH_1} ${CMAKE_MATCH_2})
  endif()
endforeach()
list(REMOVE_DUPLICATES releases)
