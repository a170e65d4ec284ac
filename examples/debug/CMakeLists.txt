if(TARGET reprise::debug)
  reprise_add_example(debug LINKS reprise::debug)
endif()
