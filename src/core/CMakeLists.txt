file(GLOB sources CONFIGURE_DEPENDS *.cpp)
reprise_add_module(core SOURCES ${sources})
target_link_libraries(reprise_core PUBLIC tl::expected PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
                                                               $<BUILD_INTERFACE:reprise_fast_float::headers>)
set_source_files_properties(format.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(WIN32)
  # The other sources should not meet the macros of <windows.h>.
  set_source_files_properties(file_handle.cpp paths.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
reprise_set_required_flags(reprise_core)
