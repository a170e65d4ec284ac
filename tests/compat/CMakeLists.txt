# Programs and files that were made with the first release; see docs/compatibility.md. One of the tests, and also a
# project that scripts/check-package builds against the installed package. bindings/csharp/check runs the C# program.
if(NOT TARGET reprise::core)
  cmake_minimum_required(VERSION 3.25)
  project(frozen LANGUAGES C CXX)
  find_package(reprise 0.1 REQUIRED COMPONENTS ai capi harness input netplay script sim space)
  enable_testing()
elseif(NOT TARGET reprise::harness OR NOT TARGET reprise::capi)
  return()
endif()

add_library(frozen_rules STATIC cpp/game.cpp)
target_link_libraries(frozen_rules PUBLIC reprise::ai reprise::input reprise::script reprise::sim)
add_executable(frozen_game cpp/program.cpp)
target_link_libraries(frozen_game PRIVATE frozen_rules reprise::harness)
add_executable(frozen_host cpp/host.cpp)
target_link_libraries(frozen_host PRIVATE frozen_rules reprise::netplay reprise::space)
add_executable(frozen_c c/main.c)
target_link_libraries(frozen_c PRIVATE reprise::capi)
set_target_properties(frozen_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
if(NOT MSVC)
  # They run for an instant, so optimising them would only slow the build.
  set_property(TARGET frozen_rules frozen_game frozen_host APPEND PROPERTY COMPILE_OPTIONS -O0)
endif()

find_program(tool reprise HINTS ${reprise_DIR}/../../../bin ${reprise_DIR}/../../../../bin NO_CACHE NO_DEFAULT_PATH)
if(TARGET reprise)
  set(tool $<TARGET_FILE:reprise>)
endif()
foreach(case unchanged cpp c game tool)
  add_test(NAME compat.${case}
           COMMAND ${CMAKE_COMMAND} -DCASE=${case} -DHOST=$<TARGET_FILE:frozen_host> -DGAME=$<TARGET_FILE:frozen_game>
                   -DC_PROGRAM=$<TARGET_FILE:frozen_c> -DTOOL=${tool} -P ${CMAKE_CURRENT_SOURCE_DIR}/check.cmake)
endforeach()
