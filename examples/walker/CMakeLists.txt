if(TARGET reprise::harness)
  reprise_add_example(walker ARGS synctest --p1 stroll.trace LINKS reprise::harness)
endif()
