if(NOT TARGET brawl)
  return()
endif()

reprise_add_tests(brawl SOURCES bot_test.cpp rules_test.cpp LINKS brawl_rules reprise::debug)

add_test(NAME brawl.synctest COMMAND brawl synctest --players 4 --ticks 400 --depth 3 --seed 1)
add_test(NAME brawl.nettest COMMAND brawl nettest --players 4 --ticks 300 --seed 1)
add_test(NAME brawl.window COMMAND brawl play --players 4 --ticks 30)
set_tests_properties(brawl.window PROPERTIES ENVIRONMENT "SDL_VIDEODRIVER=dummy;SDL_AUDIODRIVER=dummy")
