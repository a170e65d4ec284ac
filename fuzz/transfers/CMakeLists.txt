reprise_add_fuzzer(transfers SOURCES main.cpp LINKS reprise::netplay)
target_include_directories(fuzz_transfers PRIVATE .. ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
