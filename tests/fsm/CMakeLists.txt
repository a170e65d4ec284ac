reprise_add_tests(fsm SOURCES exception_test.cpp growth_test.cpp json_test.cpp machine_test.cpp stored_test.cpp world_test.cpp
                  LINKS reprise::fsm reprise::sim reprise_count_allocations)
reprise_add_compile_error_tests(fsm LINKS reprise::fsm)
