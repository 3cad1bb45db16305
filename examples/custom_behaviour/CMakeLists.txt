cmake_minimum_required(VERSION 3.25)
project(orbit LANGUAGES CXX)

if(NOT TARGET sortie::library)
  find_package(sortie REQUIRED COMPONENTS library)
endif()

add_executable(orbit orbit.cpp)
target_link_libraries(orbit PRIVATE sortie::library)
