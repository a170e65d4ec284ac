reprise_add_fuzzer(numbers SOURCES main.cpp LINKS reprise::core)
