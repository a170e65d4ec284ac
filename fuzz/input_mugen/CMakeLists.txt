reprise_add_fuzzer(input_mugen SOURCES main.cpp LINKS reprise::input)
