reprise_add_benchmark(ecs SOURCES main.cpp LINKS reprise::ecs reprise_bench_entt)
