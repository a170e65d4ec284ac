reprise_add_tests(harness SOURCES harness_test.cpp LINKS reprise::harness)
