if(NOT TARGET reprise::capi)
  return()
endif()

# Every function that the headers declare, so that no test can forget one.
file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/reprise/capi/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(functions)
foreach(header IN LISTS headers)
  file(READ ${header} text)
  string(REGEX MATCHALL "\nREPRISE_API [^(]*" declarations "${text}")
  list(TRANSFORM declarations REPLACE "^.*[ *\n](reprise_[a-z0-9_]+)$" "\\1")
  list(APPEND functions ${declarations})
endforeach()
list(TRANSFORM functions REPLACE ".+" "FUNCTION(\\0)" OUTPUT_VARIABLE lines)
list(JOIN lines "\n" lines)
file(CONFIGURE OUTPUT functions.inc CONTENT "${lines}\n")

reprise_require(Threads::Threads)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
reprise_add_tests(capi SOURCES ${sources}
                  LINKS reprise::capi reprise::script reprise::sim reprise_count_allocations Threads::Threads)
target_include_directories(capi_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

if(NOT MSVC)
  add_test(NAME capi.headers_are_c99
           COMMAND ${CMAKE_C_COMPILER} -std=c99 -pedantic -Wall -Wextra -Wstrict-prototypes -Werror -fsyntax-only
                   -I${PROJECT_SOURCE_DIR}/include -xc ${PROJECT_SOURCE_DIR}/include/reprise/capi.h ${headers})
endif()
if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF AND CMAKE_NM)
  add_test(NAME capi.exports
           COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:reprise::capi> "-DFUNCTIONS=${functions}"
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/check_exports.cmake)
endif()
