file(GLOB sources CONFIGURE_DEPENDS *.cpp)
reprise_add_tests(core SOURCES ${sources} LINKS reprise::core)
reprise_add_compile_error_tests(core LINKS reprise::core)
target_include_directories(core_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
