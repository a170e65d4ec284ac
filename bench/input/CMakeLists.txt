reprise_add_benchmark(input SOURCES main.cpp LINKS reprise::input)
# The baseline runs the library's own bytecode, so that only the way of matching differs.
target_include_directories(bench_input PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(bench_input PRIVATE COMMAND_FILE="${CMAKE_CURRENT_SOURCE_DIR}/bench-64.json")
