reprise_add_tests(ai
  SOURCES curve_test.cpp growth_test.cpp halting_test.cpp json_test.cpp nodes_test.cpp same_stream_test.cpp state_test.cpp
          takeover_test.cpp utility_test.cpp
  LINKS reprise::ai reprise::sim reprise_count_allocations)
reprise_add_compile_error_tests(ai LINKS reprise::ai)

if(TARGET reprise)
  add_test(NAME ai.case.check
           COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:reprise> -P ${PROJECT_SOURCE_DIR}/tests/input/run_case.cmake
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cases/check)
endif()
