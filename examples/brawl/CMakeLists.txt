if(NOT TARGET reprise::sim)
  return()
endif()

add_library(brawl_rules STATIC rules/bot.cpp rules/controls.cpp rules/fighter.cpp rules/game.cpp rules/match.cpp)
target_include_directories(brawl_rules INTERFACE ..)
target_compile_definitions(brawl_rules PRIVATE BRAWL_CONTENT_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/content")
target_link_libraries(brawl_rules PUBLIC reprise::nav reprise::script reprise::sim reprise::space)
reprise_set_warnings(brawl_rules)

if(TARGET reprise::harness)
  reprise_add_program(brawl SOURCES main.cpp view/play.cpp view/scene.cpp
                      LINKS brawl_rules reprise::harness example_support)
endif()
