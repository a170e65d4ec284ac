file(GLOB sources CONFIGURE_DEPENDS *.cpp)
reprise_add_module(space SOURCES ${sources} USES ecs)
