# This folder also builds alone, against an installed Reprise:
#   cmake -S examples/arena -B build/arena -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH=PREFIX
cmake_minimum_required(VERSION 3.25)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  project(arena LANGUAGES CXX)
  find_package(reprise REQUIRED)
  enable_testing()
elseif(NOT TARGET reprise::harness)
  return()
endif()

add_library(arena_rules STATIC rules/controllers.cpp rules/fighter.cpp rules/game.cpp rules/motion.cpp
            rules/pickups.cpp rules/referee.cpp)
target_compile_definitions(arena_rules PRIVATE ARENA_CONTENT_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/content")
target_link_libraries(arena_rules PUBLIC reprise::script reprise::sim reprise::space)

if(PROJECT_NAME STREQUAL arena)
  add_executable(arena main.cpp)
  target_link_libraries(arena PRIVATE arena_rules reprise::harness)
  # Without SDL or the neighbouring folder, it plays headless.
  find_package(SDL2 2.0.18 QUIET)
  if(SDL2_FOUND AND EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/../support/window.hpp)
    add_subdirectory(../support support)
  endif()
else()
  reprise_add_program(arena SOURCES main.cpp LINKS arena_rules reprise::harness)
  reprise_set_warnings(arena_rules)
endif()

if(TARGET example_support OR NOT PROJECT_NAME STREQUAL arena)
  target_sources(arena PRIVATE view/play.cpp view/scene.cpp)
  target_compile_definitions(arena PRIVATE ARENA_HAS_WINDOW)
  target_link_libraries(arena PRIVATE example_support)
endif()

add_test(NAME arena.synctest COMMAND arena synctest --ticks 600 --depth 4 --set pickup_every=60)
add_test(NAME arena.nettest COMMAND arena nettest --players 4 --ticks 300 --set pickup_every=60)
