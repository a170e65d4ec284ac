file(GLOB sources CONFIGURE_DEPENDS *.cpp)
reprise_add_module(ecs SOURCES ${sources} USES state)
