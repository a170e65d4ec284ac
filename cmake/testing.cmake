find_package(GTest REQUIRED)
include(GoogleTest)

# reprise_add_tests(NAME SOURCES file... LINKS target...) makes bin/NAME_tests, whose cases CTest knows as NAME.*.
function(reprise_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
  reprise_add_program(${name}_tests SOURCES ${arg_SOURCES} LINKS ${arg_LINKS} GTest::gmock GTest::gtest_main)
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${name}_tests PRIVATE REPRISE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  if(NOT MSVC)
    # Optimising test bodies costs more build time than it saves in running them.
    target_compile_options(${name}_tests PRIVATE -O0)
  endif()
  gtest_discover_tests(${name}_tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

# reprise_add_compile_error_tests(NAME LINKS target...) tests each source in the folder compile_errors. It must compile
# as it is. With -DMISTAKE it must fail with one short error that holds the text after "// error: " on its first line.
function(reprise_add_compile_error_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINKS")
  if(MSVC)
    return()
  endif()
  list(TRANSFORM arg_LINKS REPLACE ".+" "$<TARGET_PROPERTY:\\0,INTERFACE_INCLUDE_DIRECTORIES>" OUTPUT_VARIABLE includes)
  list(JOIN includes "$<SEMICOLON>" includes)
  file(GLOB sources CONFIGURE_DEPENDS compile_errors/*.cpp)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM case)
    add_test(NAME ${name}.compile_error.${case}
             COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER} -DSOURCE=${source} "-DINCLUDES=${includes}"
                     -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/expect_compile_error.cmake)
  endforeach()
endfunction()
