cmake_minimum_required(VERSION 3.25)
if(NOT DEFINED CMAKE_BUILD_TYPE AND NOT DEFINED ENV{CMAKE_BUILD_TYPE})
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release or RelWithDebInfo")
endif()
project(my_game LANGUAGES CXX)

set(REPRISE_CHECKOUT "" CACHE PATH "Reprise's sources, to build with the game in place of an installed package")
if(REPRISE_CHECKOUT)
  set(REPRISE_BUILD_TOOLS ON)
  add_subdirectory("${REPRISE_CHECKOUT}" reprise EXCLUDE_FROM_ALL)
else()
  find_package(reprise REQUIRED)
endif()

add_executable(game main.cpp terminal.cpp)
target_link_libraries(game PRIVATE reprise::harness reprise::script)
if(MSVC)
  target_compile_options(game PRIVATE /W4)
else()
  target_compile_options(game PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                                      -Wno-missing-field-initializers)
endif()
# The generator expression keeps Visual Studio and Xcode from adding a folder for each configuration.
set_target_properties(game PROPERTIES OUTPUT_NAME my_game RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin$<0:>")

# So that the game finds its content from any folder. A copy for others takes --content.
configure_file(content_folder.hpp.in generated/content_folder.hpp @ONLY)
target_include_directories(game PRIVATE "${PROJECT_BINARY_DIR}/generated")

enable_testing()
add_test(NAME synctest COMMAND game synctest --ticks 600)
add_test(NAME nettest COMMAND game nettest --ticks 600)
# Every replay in the folder is a regression test. Until you record the first, CTest lists this as skipped.
add_test(NAME verify COMMAND game verify "${PROJECT_SOURCE_DIR}/replays")
set_tests_properties(verify PROPERTIES SKIP_REGULAR_EXPRESSION "there is no [*][.]replay in this folder")
