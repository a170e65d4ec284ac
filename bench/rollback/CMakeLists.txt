reprise_add_benchmark(rollback SOURCES main.cpp LINKS reprise::ecs reprise_bench_entt reprise_xxhash::headers)
target_include_directories(bench_rollback PRIVATE ${PROJECT_SOURCE_DIR}/src)

# The baseline hashes with xxHash's own run-time dispatch, where the library was built with it.
include(CheckCXXSymbolExists)
set(CMAKE_REQUIRED_LIBRARIES xxhash)
check_cxx_symbol_exists(XXH3_64bits_dispatch xxh_x86dispatch.h REPRISE_HAS_XXHASH_DISPATCH)
if(REPRISE_HAS_XXHASH_DISPATCH)
  target_link_libraries(bench_rollback PRIVATE xxhash)
  target_compile_definitions(bench_rollback PRIVATE REPRISE_HAS_XXHASH_DISPATCH)
endif()
