file(GLOB sources CONFIGURE_DEPENDS *.cpp)
reprise_add_tests(input SOURCES ${sources} LINKS reprise::input reprise::sim reprise_count_allocations)
target_include_directories(input_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)

if(TARGET reprise)
  file(GLOB cases CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/cases cases/*)
  foreach(case IN LISTS cases)
    add_test(NAME input.case.${case}
             COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:reprise> -P ${CMAKE_CURRENT_SOURCE_DIR}/run_case.cmake
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cases/${case})
  endforeach()
endif()
