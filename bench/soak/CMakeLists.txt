reprise_add_benchmark(soak SOURCES main.cpp LINKS reprise::script)
target_compile_definitions(bench_soak PRIVATE BENCH_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
