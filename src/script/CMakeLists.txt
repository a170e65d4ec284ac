reprise_add_module(script
  SOURCES catalogue.cpp compile_links.cpp compile_variables.cpp compiler.cpp datum.cpp fields.cpp formula.cpp
          graph.cpp item_reader.cpp library.cpp loader.cpp node_types.cpp parser.cpp spelling.cpp trial.cpp
          evaluator.cpp inspect.cpp instances.cpp large_ints.cpp lifetime.cpp mailbox.cpp predicate.cpp pulses.cpp
          move_to.cpp run.cpp runtime.cpp scripts.cpp temporaries.cpp variables.cpp
          nodes/entities.cpp nodes/flow.cpp nodes/game.cpp nodes/input.cpp nodes/machines.cpp nodes/messages.cpp
          nodes/subgraphs.cpp nodes/time.cpp nodes/timeline.cpp nodes/values.cpp
  USES actor input nav)
