reprise_add_fuzzer(input_commands SOURCES main.cpp LINKS reprise::input)
