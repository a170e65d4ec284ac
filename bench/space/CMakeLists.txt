reprise_add_benchmark(space SOURCES main.cpp LINKS reprise::space)
