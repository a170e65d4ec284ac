if(NOT TARGET arena)
  return()
endif()

reprise_add_tests(arena SOURCES rules_test.cpp LINKS arena_rules)
target_include_directories(arena_tests PRIVATE ${PROJECT_SOURCE_DIR}/examples)

add_test(NAME arena.window COMMAND arena play --ticks 30 --set pickup_every=5)
set_tests_properties(arena.window PROPERTIES ENVIRONMENT "SDL_VIDEODRIVER=dummy;SDL_AUDIODRIVER=dummy")
