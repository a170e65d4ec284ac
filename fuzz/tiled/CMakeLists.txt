reprise_add_fuzzer(tiled SOURCES main.cpp LINKS reprise::space)
