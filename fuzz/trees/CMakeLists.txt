reprise_add_fuzzer(trees SOURCES main.cpp LINKS reprise::ai)
