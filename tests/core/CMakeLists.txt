file(GLOB sources CONFIGURE_DEPENDS *.cpp)
reprise_add_tests(core SOURCES ${sources} LINKS reprise::core)
