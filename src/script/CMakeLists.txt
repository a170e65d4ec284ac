reprise_add_module(script
  SOURCES catalogue.cpp compile_links.cpp compile_nodes.cpp compile_values.cpp compile_variables.cpp compiler.cpp
          datum.cpp evaluator.cpp parser.cpp predicate.cpp fields.cpp files.cpp formula.cpp functions.cpp graph.cpp
          inspect.cpp instances.cpp large_ints.cpp library.cpp loader.cpp node_types.cpp run_custom.cpp run_lifetime.cpp run_nodes.cpp
          run_standard.cpp run_variables.cpp run_world.cpp runtime.cpp runtime_binding.cpp runtime_world.cpp scripts.cpp
          trial.cpp
  USES actor input)
