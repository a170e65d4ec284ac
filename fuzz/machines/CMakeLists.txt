reprise_add_fuzzer(machines SOURCES main.cpp LINKS reprise::actor)
