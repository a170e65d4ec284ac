reprise_add_fuzzer(packets SOURCES main.cpp LINKS reprise::netplay)
target_include_directories(fuzz_packets PRIVATE .. ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
