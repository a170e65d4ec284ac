reprise_add_tests(harness SOURCES harness_test.cpp reload_test.cpp LINKS reprise::harness)
add_test(NAME harness.embed_page
         COMMAND ${CMAKE_COMMAND} -DSOURCE_DIR=${PROJECT_SOURCE_DIR} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/embed_page
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_page_test.cmake)
