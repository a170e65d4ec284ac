if(NOT TARGET gate)
  return()
endif()

reprise_add_tests(gate SOURCES gear_test.cpp play_test.cpp rewind_test.cpp table_test.cpp
                  LINKS gate_rules reprise_count_allocations)

add_test(NAME gate.synctest COMMAND gate synctest --guards 30 --ticks 450 --depth 4 --seed 1 --threads 2)
set_tests_properties(gate.synctest PROPERTIES PASS_REGULAR_EXPRESSION "possession swaps [1-9].*sync test passed")
add_test(NAME gate.trace COMMAND gate play --headless --seed 1 --p1 ${CMAKE_CURRENT_SOURCE_DIR}/possess.trace)
set_tests_properties(gate.trace PROPERTIES PASS_REGULAR_EXPRESSION "caught 0, possession swaps 2")
