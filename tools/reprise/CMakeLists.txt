reprise_require(CLI11::CLI11)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
reprise_add_program(reprise SOURCES ${sources} LINKS reprise::harness CLI11::CLI11 nlohmann_json::nlohmann_json)
# It uses the modules' internal/ headers, which are not installed.
target_include_directories(reprise PRIVATE ${PROJECT_SOURCE_DIR}/src)
include(embed_template.cmake)
target_compile_definitions(reprise PRIVATE REPRISE_VERSION="${PROJECT_VERSION}")
if(NOT MSVC)
  # It only parses arguments, and optimising CLI11 would take longer than compiling all the rest.
  set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_UNITY_BUILD_INCLUSION ON)
endif()
