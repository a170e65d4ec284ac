file(GLOB sources CONFIGURE_DEPENDS *.cpp)
reprise_add_module(debug SOURCES ${sources} USES space script sim)
