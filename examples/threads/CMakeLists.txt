if(TARGET reprise::tbb)
  reprise_add_example(threads LINKS reprise::tbb)
endif()
