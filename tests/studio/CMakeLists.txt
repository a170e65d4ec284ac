if(NOT TARGET reprise_studio_page)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
reprise_add_tests(studio SOURCES ${sources} LINKS reprise::studio nlohmann_json::nlohmann_json)
target_include_directories(studio_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
