if(NOT TARGET reprise::physics OR NOT TARGET reprise::netplay)
  return()
endif()
reprise_add_tests(physics SOURCES bodies_test.cpp character_test.cpp contacts_test.cpp crates_test.cpp joints_test.cpp
                                  limits_test.cpp queries_test.cpp rollback_test.cpp
                  LINKS reprise::physics reprise::netplay reprise_count_allocations)
target_include_directories(physics_tests PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/examples)
