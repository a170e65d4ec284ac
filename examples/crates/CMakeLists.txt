if(TARGET reprise::physics)
  reprise_add_example(crates LINKS reprise::physics)
endif()
