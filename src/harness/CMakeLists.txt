reprise_require(CLI11::CLI11)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
reprise_add_module(harness SOURCES ${sources} USES space input ai script netplay studio tbb)
target_link_libraries(reprise_harness PRIVATE $<BUILD_INTERFACE:CLI11::CLI11>)
if(WIN32)
  # The other sources should not meet the macros of <windows.h>.
  set_source_files_properties(process.cpp rerun.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(reprise_harness PRIVATE shell32 winmm)
endif()
if(NOT MSVC)
  # CLI11 is large and runs once, so optimising it would only slow the build.
  set_source_files_properties(arguments.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()
