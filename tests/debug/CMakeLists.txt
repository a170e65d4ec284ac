if(NOT TARGET reprise_studio_page OR NOT TARGET duel_rules)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
reprise_add_tests(debug SOURCES ${sources} LINKS duel_rules reprise::harness)
target_include_directories(debug_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
