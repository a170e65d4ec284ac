if(NOT TARGET reprise_studio_page OR NOT TARGET duel_rules)
  return()
endif()

reprise_require(httplib::httplib)
reprise_add_benchmark(studio SOURCES main.cpp ${PROJECT_SOURCE_DIR}/examples/duel/view/debug_shapes.cpp
                      LINKS duel_rules reprise::harness httplib::httplib)
target_include_directories(bench_studio PRIVATE ${PROJECT_SOURCE_DIR}/src)
