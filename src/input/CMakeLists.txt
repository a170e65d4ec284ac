file(GLOB sources CONFIGURE_DEPENDS *.cpp)
reprise_add_module(input SOURCES ${sources} USES core state)
