# A project that uses charwire: from a folder, from a git URL, or else installed.
cmake_minimum_required(VERSION 3.16)
project(consumer C CXX)

if(FOLDER)
  add_subdirectory("${FOLDER}" charwire)
elseif(URL)
  include(FetchContent)
  FetchContent_Declare(charwire GIT_REPOSITORY "${URL}" GIT_TAG "${COMMIT}")
  FetchContent_MakeAvailable(charwire)
else()
  find_package(charwire 1 REQUIRED)
endif()

add_executable(shared ../examples/cpp/to_utf8.cpp)
target_link_libraries(shared PRIVATE charwire::charwire)
add_executable(static ../examples/c/to_utf8.c)
target_link_libraries(static PRIVATE charwire::static)
