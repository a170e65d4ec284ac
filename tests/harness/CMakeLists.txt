reprise_add_tests(harness SOURCES harness_test.cpp reload_test.cpp LINKS reprise::harness)
