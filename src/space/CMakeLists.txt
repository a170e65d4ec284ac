file(GLOB sources CONFIGURE_DEPENDS *.cpp)
reprise_add_module(space SOURCES ${sources} USES ecs)
target_link_libraries(reprise_space PRIVATE $<BUILD_INTERFACE:reprise_stb::headers>)
# The other sources should not meet stb's names and macros.
set_source_files_properties(inflate.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
