find_package(CLI11 REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
reprise_add_module(harness SOURCES ${sources} USES input netplay)
target_link_libraries(reprise_harness PRIVATE $<BUILD_INTERFACE:CLI11::CLI11>)
if(NOT MSVC)
  # CLI11 is large and runs once, so optimising it would only slow the build.
  set_source_files_properties(arguments.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()
