reprise_add_fuzzer(replays SOURCES main.cpp LINKS reprise::sim)
target_include_directories(fuzz_replays PRIVATE .. ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
