file(GLOB sources CONFIGURE_DEPENDS *.cpp)
reprise_add_module(core SOURCES ${sources})
target_link_libraries(reprise_core PUBLIC tl::expected PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
set_source_files_properties(format.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# A fused multiply-add rounds once where other CPUs round twice, so games' floats would differ between machines.
if(MSVC)
  target_compile_options(reprise_core PUBLIC /fp:precise /Zc:preprocessor)
else()
  target_compile_options(reprise_core PUBLIC -ffp-contract=off)
endif()
