if(NOT TARGET reprise::check)
  return()
endif()

reprise_add_tests(check SOURCES check_file_test.cpp LINKS reprise::check)
target_include_directories(check_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
