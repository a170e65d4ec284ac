reprise_add_module(fsm
  SOURCES act_all.cpp
          compiled.cpp control.cpp diagram.cpp draft.cpp host.cpp machine.cpp
          machine_json.cpp payload.cpp program.cpp run.cpp run_changes.cpp
  USES ecs)
