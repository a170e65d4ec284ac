reprise_add_fuzzer(saves SOURCES main.cpp LINKS reprise::sim)
target_include_directories(fuzz_saves PRIVATE .. ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
