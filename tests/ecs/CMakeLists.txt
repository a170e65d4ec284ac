file(GLOB sources CONFIGURE_DEPENDS *.cpp)
reprise_require(Threads::Threads)
reprise_add_tests(ecs SOURCES ${sources} LINKS reprise::ecs reprise_count_allocations Threads::Threads)
reprise_add_compile_error_tests(ecs LINKS reprise::ecs)
