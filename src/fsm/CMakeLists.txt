reprise_add_module(fsm
  SOURCES act_all.cpp
          catalogue.cpp catalogue_json.cpp compiled.cpp control.cpp diagram.cpp draft.cpp host.cpp machine.cpp
          machine_json.cpp payload.cpp plain_value.cpp program.cpp read_fields.cpp run.cpp run_changes.cpp
  USES ecs)
