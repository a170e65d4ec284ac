find_package(benchmark REQUIRED)

add_library(reprise_bench_support STATIC suite.cpp)
target_include_directories(reprise_bench_support PUBLIC ${PROJECT_SOURCE_DIR}/bench)
target_link_libraries(reprise_bench_support PUBLIC benchmark::benchmark reprise::core PRIVATE nlohmann_json::nlohmann_json)
reprise_set_warnings(reprise_bench_support)

# Defines REPRISE_HAS_ENTT where EnTT is to be had. bench/run installs it and names its folder.
add_library(reprise_bench_entt INTERFACE)
if(NOT MSVC)
  # A loop of a few instructions takes twice as long where it straddles two cache lines. This leaves no side to luck.
  target_compile_options(reprise_bench_entt INTERFACE -falign-loops=64)
endif()
find_path(REPRISE_ENTT_INCLUDE_DIR entt/entity/registry.hpp)
if(EXISTS ${REPRISE_ENTT_INCLUDE_DIR}/entt/entity/registry.hpp)
  target_include_directories(reprise_bench_entt SYSTEM INTERFACE ${REPRISE_ENTT_INCLUDE_DIR})
  target_compile_definitions(reprise_bench_entt INTERFACE REPRISE_HAS_ENTT)
endif()
