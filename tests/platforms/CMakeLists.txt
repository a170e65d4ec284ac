# One of the tests, and also the project that scripts/check-platforms builds with each toolchain.
if(NOT TARGET reprise::sim)
  cmake_minimum_required(VERSION 3.25)
  project(reprise_platforms LANGUAGES CXX)
  include(headers.cmake)
  set(CMAKE_UNITY_BUILD ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
  add_subdirectory(../.. reprise)
  add_subdirectory(../../examples/duel duel)
  add_subdirectory(../../examples/gate gate)
endif()
if(NOT TARGET duel_rules OR NOT TARGET gate_rules)
  return()
endif()

reprise_require(Threads::Threads)
reprise_add_program(platform_probe SOURCES main.cpp floats.cpp games.cpp LINKS duel_rules gate_rules Threads::Threads)
target_include_directories(platform_probe PRIVATE ..)

add_test(NAME platforms.pinned_digests
         COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:platform_probe> "-DARGS=verify;data;2" -DEXPECTED=data/digests
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/../../cmake/compare_output.cmake
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
