file(GLOB sources CONFIGURE_DEPENDS *.cpp)
reprise_add_module(sim SOURCES ${sources} USES ecs)
