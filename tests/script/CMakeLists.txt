file(GLOB sources CONFIGURE_DEPENDS *.cpp)
reprise_add_tests(script SOURCES ${sources} LINKS reprise::script reprise::sim reprise::space reprise_count_allocations
                  nlohmann_json::nlohmann_json)
reprise_add_compile_error_tests(script LINKS reprise::script)
target_include_directories(script_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)

if(TARGET reprise)
  file(GLOB cases CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/cases cases/*)
  foreach(case IN LISTS cases)
    set(run -DPROGRAM=$<TARGET_FILE:reprise> -P ${PROJECT_SOURCE_DIR}/tests/input/run_case.cmake)
    set(folder ${CMAKE_CURRENT_SOURCE_DIR}/cases/${case})
    add_test(NAME script.case.${case} COMMAND ${CMAKE_COMMAND} ${run} WORKING_DIRECTORY ${folder})
    if(NOT case MATCHES "^check-")
      add_test(NAME script.case.${case}.rollback COMMAND ${CMAKE_COMMAND} -DMORE_ARGS=--rollback=8 ${run}
               WORKING_DIRECTORY ${folder})
    endif()
  endforeach()
endif()
