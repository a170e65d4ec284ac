reprise_add_module(fsm
  SOURCES act_all.cpp diagram.cpp draft.cpp hash.cpp machine.cpp machine_json.cpp payload.cpp program.cpp run.cpp
          state_names.cpp
  USES behaviour)
