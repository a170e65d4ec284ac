reprise_add_module(ai
  SOURCES agent.cpp blackboard.cpp compiled.cpp compiler.cpp controllers.cpp curve.cpp nodes.cpp run.cpp
          run_takeover.cpp run_utility.cpp tree.cpp tree_json.cpp utility_json.cpp
  USES actor)
