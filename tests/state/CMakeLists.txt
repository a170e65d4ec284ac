file(GLOB sources CONFIGURE_DEPENDS *.cpp)
reprise_add_tests(state SOURCES ${sources} LINKS reprise::state reprise_count_allocations)
target_include_directories(state_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
