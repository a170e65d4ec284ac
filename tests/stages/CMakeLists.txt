file(GLOB sources CONFIGURE_DEPENDS *.cpp)
reprise_add_tests(stages SOURCES ${sources} LINKS reprise::space reprise::sim reprise::debug reprise_count_allocations)
