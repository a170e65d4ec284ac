reprise_add_tests(space SOURCES casts_test.cpp grid_test.cpp grid_shapes_test.cpp hits_test.cpp overlap_test.cpp pairs_test.cpp shapes_test.cpp LINKS reprise::space reprise::sim reprise_count_allocations)
target_include_directories(space_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
