reprise_add_fuzzer(script_expressions SOURCES main.cpp LINKS reprise::script reprise::sim)
