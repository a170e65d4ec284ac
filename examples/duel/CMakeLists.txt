# The rules and the training tools need no display, so the tests link them as they are.
add_library(duel_rules STATIC
  rules/bot.cpp rules/boxes.cpp rules/cancels.cpp rules/check.cpp rules/fighter_states.cpp rules/frame_data.cpp
  rules/game.cpp rules/hands.cpp rules/hits.cpp rules/move_list.cpp rules/pad_controller.cpp rules/physics.cpp
  rules/projectiles.cpp rules/rounds.cpp rules/specials.cpp online/picks.cpp training/advantage.cpp training/training.cpp)
target_include_directories(duel_rules PUBLIC .)
target_compile_definitions(duel_rules PRIVATE DUEL_CONTENT_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/content")
target_link_libraries(duel_rules PUBLIC reprise::ai reprise::input reprise::script reprise::sim reprise::space)
reprise_set_warnings(duel_rules)

if(NOT TARGET reprise::harness)
  return()
endif()

reprise_add_program(duel
  SOURCES main.cpp online/lobby.cpp
          view/debug_shapes.cpp view/devices.cpp view/figure.cpp view/flourishes.cpp view/hud.cpp view/input_display.cpp
          view/play.cpp view/pose.cpp view/stage.cpp view/training_panel.cpp
  LINKS duel_rules example_support reprise::harness)
