reprise_add_tests(behaviour SOURCES base_test.cpp life_cycle_test.cpp mistakes_test.cpp LINKS reprise::ai reprise::sim)
