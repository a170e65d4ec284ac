find_package(benchmark REQUIRED)

add_library(reprise_bench_support STATIC suite.cpp)
target_include_directories(reprise_bench_support PUBLIC ${PROJECT_SOURCE_DIR}/bench)
target_link_libraries(reprise_bench_support PUBLIC benchmark::benchmark reprise::core)
reprise_set_warnings(reprise_bench_support)
