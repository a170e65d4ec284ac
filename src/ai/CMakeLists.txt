reprise_add_module(ai
  SOURCES agent.cpp curve.cpp hash.cpp nodes.cpp program.cpp run.cpp takeover.cpp tree_json.cpp
  USES actor nav)
