file(GLOB sources CONFIGURE_DEPENDS *.cpp)
reprise_add_module(check SOURCES ${sources} USES input ai script)
