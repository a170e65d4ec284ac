if(NOT TARGET duel)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
reprise_add_tests(duel SOURCES ${sources} LINKS duel_rules reprise_count_allocations)

foreach(case agree resume refused pinned)
  add_test(NAME duel.program.${case}
           COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:duel> -DCASE=${case} -DDATA=${CMAKE_CURRENT_SOURCE_DIR}/data
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/program_test.cmake)
endforeach()

if(UNIX)
  add_test(NAME duel.program.online COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/online_test.sh $<TARGET_FILE:duel>)
  add_test(NAME duel.program.pause COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/pause_test.sh $<TARGET_FILE:duel> 3 1)
  set_tests_properties(duel.program.online PROPERTIES TIMEOUT 300)
endif()
