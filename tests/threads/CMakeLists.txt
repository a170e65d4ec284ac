# Small, and free of oneTBB, so that it can also be built under ThreadSanitizer.
reprise_require(Threads::Threads)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
reprise_add_tests(threads SOURCES ${sources} LINKS reprise::sim Threads::Threads)
reprise_add_compile_error_tests(threads LINKS reprise::ecs)
