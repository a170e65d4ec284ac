reprise_add_tests(actor
  SOURCES buffer_test.cpp controllers_test.cpp large_payload_test.cpp possession_test.cpp remote_test.cpp rollback_test.cpp
          same_stream_test.cpp
  LINKS reprise::actor reprise::sim reprise_count_allocations)
reprise_add_compile_error_tests(actor LINKS reprise::actor)

if(TARGET reprise)
  file(GLOB cases CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/cases cases/*)
  foreach(case IN LISTS cases)
    add_test(NAME actor.case.${case}
             COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:reprise> -P ${PROJECT_SOURCE_DIR}/tests/input/run_case.cmake
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cases/${case})
  endforeach()
endif()
