option(REPRISE_BUILD_STUDIO "Give the harness its studio, if cpp-httplib is there" ON)
if(REPRISE_BUILD_STUDIO)
  reprise_find(httplib::httplib missing)
endif()
if(NOT REPRISE_BUILD_STUDIO OR missing)
  reprise_add_module(studio SOURCES no_studio.cpp USES check debug)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/no_studio\\.cpp$")
reprise_add_module(studio SOURCES ${sources} USES check debug)

set(npm_default ON)
if(DEFINED ENV{REPRISE_STUDIO_NPM})
  set(npm_default $ENV{REPRISE_STUDIO_NPM})
endif()
option(REPRISE_STUDIO_NPM "Build the studio's page with npm, if Node.js is there" ${npm_default})
set(REPRISE_STUDIO_PAGE "" CACHE PATH "A folder with studio.js and studio.css, to embed without running npm")

set(page_source "")
if(REPRISE_STUDIO_PAGE)
  set(page_source -DPAGE=${REPRISE_STUDIO_PAGE})
elseif(REPRISE_STUDIO_NPM)
  # The presets' build trees lie side by side, and share one page.
  cmake_path(GET PROJECT_BINARY_DIR PARENT_PATH work)
  if(NOT work STREQUAL "${PROJECT_SOURCE_DIR}/build")
    set(work ${PROJECT_BINARY_DIR})
  endif()
  set(page_source -DAPP=${PROJECT_SOURCE_DIR}/tools/studio -DWORK=${work}/studio/npm)
endif()
set(page ${CMAKE_CURRENT_BINARY_DIR}/studio_page.cpp)
set(embed ${CMAKE_COMMAND} -DOUTPUT=${page} ${page_source} -P ${CMAKE_CURRENT_LIST_DIR}/embed_page.cmake)
if(page MATCHES "[#<>]")
  # CMake allows no build step to write to such a path.
  execute_process(COMMAND ${embed} COMMAND_ERROR_IS_FATAL ANY)
else()
  # It runs in every build, so that a Node.js installed later is found; with nothing to do it takes a moment.
  add_custom_target(reprise_studio_page COMMAND ${embed} BYPRODUCTS ${page} COMMENT "Updating the studio's page" VERBATIM)
  add_dependencies(reprise_studio reprise_studio_page)
endif()

target_sources(reprise_studio PRIVATE ${page})
set_source_files_properties(${page} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

target_link_libraries(reprise_studio PRIVATE httplib::httplib)
# It brings in the system's socket headers, whose macros the other sources should not meet.
set_source_files_properties(http.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(NOT MSVC)
  # As with CLI11, optimising it would only slow the build.
  set_source_files_properties(http.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()
