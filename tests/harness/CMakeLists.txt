reprise_add_tests(harness SOURCES changed_game_test.cpp harness_test.cpp reload_test.cpp LINKS reprise::harness)
target_include_directories(harness_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  reprise_add_tests(write_failure SOURCES write_failure_test.cpp LINKS reprise::harness)
endif()
get_target_property(linked reprise_studio LINK_LIBRARIES)
if(UNIX AND httplib::httplib IN_LIST linked)
  add_test(NAME harness.studio_limits COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/studio_limits_test.sh $<TARGET_FILE:reprise>)
endif()
if(UNIX AND TARGET duel)
  add_test(NAME harness.file_names
           COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/file_names_test.sh env $<TARGET_FILE:duel> $<TARGET_FILE:reprise>)
endif()
add_test(NAME harness.embed_page
         COMMAND ${CMAKE_COMMAND} -DSOURCE_DIR=${PROJECT_SOURCE_DIR} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/embed_page
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_page_test.cmake)
