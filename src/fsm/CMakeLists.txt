reprise_add_module(fsm
  SOURCES act_all.cpp diagram.cpp draft.cpp machine.cpp machine_json.cpp payload.cpp program.cpp run.cpp
  USES behaviour)
