reprise_add_tests(nav SOURCES flow_test.cpp graph_test.cpp move_to_test.cpp rollback_test.cpp seeker_test.cpp
                              stage_test.cpp tiles_test.cpp
                  LINKS reprise::ai reprise::nav reprise::script reprise::sim reprise_count_allocations)
