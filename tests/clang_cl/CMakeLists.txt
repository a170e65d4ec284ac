# A project of its own, which scripts/check-compilers builds with clang-cl.
if(TARGET reprise::core)
  return()
endif()
cmake_minimum_required(VERSION 3.25)
project(reprise_clang_cl LANGUAGES CXX)
include(../../cmake/targets.cmake)

add_library(arithmetic OBJECT arithmetic.cpp)
target_include_directories(arithmetic PRIVATE ../../include)
target_compile_options(arithmetic PRIVATE /std:c++20 /O2 /arch:AVX2 /FA /Fa${PROJECT_BINARY_DIR}/arithmetic.asm)
reprise_set_required_flags(arithmetic)
