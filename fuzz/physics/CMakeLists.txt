if(TARGET reprise::physics)
  reprise_add_fuzzer(physics SOURCES main.cpp LINKS reprise::physics reprise::sim)
  target_include_directories(fuzz_physics PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
endif()
