if(TARGET reprise::capi)
  reprise_add_example(jumper_c SOURCES main.c LINKS reprise::capi)
  set_target_properties(example_jumper_c PROPERTIES C_STANDARD 99 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  # Every callback has the same parameters, and C99 cannot leave one unnamed.
  target_compile_options(example_jumper_c PRIVATE $<IF:$<C_COMPILER_ID:MSVC>,/wd4100,-Wno-unused-parameter>)
endif()
