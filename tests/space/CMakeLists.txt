reprise_add_tests(space SOURCES casts_test.cpp grid_test.cpp overlap_test.cpp LINKS reprise::space reprise_count_allocations)
