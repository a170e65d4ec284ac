reprise_add_benchmark(rollback SOURCES main.cpp LINKS reprise::ecs)
target_link_libraries(bench_rollback PRIVATE reprise_xxhash::headers)
