# One of the tests, and also the project that scripts/check-platforms and check-compilers build with each toolchain.
if(NOT TARGET reprise::sim)
  cmake_minimum_required(VERSION 3.25)
  project(reprise_platforms LANGUAGES CXX)
  set(CMAKE_UNITY_BUILD ON CACHE BOOL "")
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
  set(CMAKE_CXX_EXTENSIONS OFF)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  add_subdirectory(../.. reprise)
  if(NOT REPRISE_BUILD_EXAMPLES)
    add_subdirectory(../../examples/brawl brawl)
    add_subdirectory(../../examples/duel duel)
    add_subdirectory(../../examples/gate gate)
  endif()
endif()
if(NOT TARGET brawl_rules OR NOT TARGET duel_rules OR NOT TARGET gate_rules)
  return()
endif()

reprise_require(Threads::Threads)
reprise_add_program(platform_probe SOURCES main.cpp floats.cpp games.cpp layouts.cpp online.cpp
                    LINKS brawl_rules duel_rules gate_rules Threads::Threads)
if(TARGET reprise::netplay)
  target_link_libraries(platform_probe PRIVATE reprise::netplay)
  target_compile_definitions(platform_probe PRIVATE PROBE_HAS_NETPLAY)
endif()
target_include_directories(platform_probe PRIVATE ..)

add_test(NAME platforms.pinned_hashes
         COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:platform_probe> "-DARGS=verify;data;2" -DEXPECTED=data/hashes
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/../../cmake/compare_output.cmake
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
