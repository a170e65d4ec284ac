reprise_add_benchmark(rollback SOURCES main.cpp LINKS reprise::ecs)
target_include_directories(bench_rollback SYSTEM PRIVATE ${REPRISE_XXHASH_INCLUDE_DIR})
