file(GLOB sources CONFIGURE_DEPENDS *.cpp)
reprise_add_tests(sim SOURCES ${sources} LINKS reprise::actor reprise::input reprise::script reprise::sim)
target_include_directories(sim_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
