cmake_minimum_required(VERSION 3.22)
project(queens LANGUAGES CXX)

find_package(safesquares 1.0 REQUIRED)

add_executable(queens queens.cpp)
target_link_libraries(queens PRIVATE safesquares::safesquares)
