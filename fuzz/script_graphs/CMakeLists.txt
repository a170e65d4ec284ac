reprise_add_fuzzer(script_graphs SOURCES main.cpp LINKS reprise::script reprise::sim)
