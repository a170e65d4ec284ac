add_library(gate_rules STATIC rules/attempts.cpp rules/bot.cpp rules/game.cpp rules/gear.cpp rules/guard.cpp
            rules/intruder.cpp rules/map.cpp rules/minds.cpp rules/perception.cpp rules/pilot.cpp rules/referee.cpp
            rules/routes.cpp rules/terrain.cpp)
target_include_directories(gate_rules PUBLIC ..)
target_compile_definitions(gate_rules PRIVATE GATE_CONTENT_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/content")
target_link_libraries(gate_rules PUBLIC reprise::ai reprise::input reprise::nav reprise::script reprise::sim reprise::space)
reprise_set_warnings(gate_rules)

if(NOT TARGET reprise::harness)
  return()
endif()

reprise_add_program(gate SOURCES main.cpp view/controls.cpp view/debug_shapes.cpp view/hud.cpp view/play.cpp view/scene.cpp
                    LINKS gate_rules example_support reprise::harness)
