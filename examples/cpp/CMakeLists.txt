cmake_minimum_required(VERSION 3.16)
project(to_utf8 CXX)

find_package(charwire 1 REQUIRED)
add_executable(to_utf8 to_utf8.cpp)
target_link_libraries(to_utf8 PRIVATE charwire::charwire)
