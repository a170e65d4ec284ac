reprise_add_tests(ai
  SOURCES curve_test.cpp halting_test.cpp json_test.cpp nodes_test.cpp same_stream_test.cpp state_test.cpp
          utility_test.cpp
  LINKS reprise::ai reprise::sim reprise_count_allocations)
reprise_add_compile_error_tests(ai LINKS reprise::ai)
