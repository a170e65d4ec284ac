if(NOT TARGET reprise)
  return()
endif()
include(tutorial.cmake)

set(template ${PROJECT_SOURCE_DIR}/tools/reprise/template)
set(page ${PROJECT_SOURCE_DIR}/docs/tutorial.md)

add_library(tutorial_terminal OBJECT ${template}/terminal.cpp)
target_link_libraries(tutorial_terminal PUBLIC reprise::harness reprise::script)
target_include_directories(tutorial_terminal PUBLIC ${template} ${CMAKE_CURRENT_BINARY_DIR}/generated)
reprise_set_warnings(tutorial_terminal)
# Each step runs in a folder of its own.
file(CONFIGURE OUTPUT generated/content_folder.hpp
     CONTENT "#pragma once\ninline constexpr const char* content_folder = \"content\";\n")
if(NOT MSVC)
  target_compile_options(tutorial_terminal PUBLIC -O0)
endif()

reprise_add_tests(crafted_save SOURCES crafted_save_test.cpp LINKS tutorial_terminal)
target_include_directories(crafted_save_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(crafted_save_tests PRIVATE TEMPLATE_CONTENT="${template}/content")

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
set(game tutorial_step_1)
set(names main.cpp content/coin.graph.json replays/README.md)
foreach(name IN LISTS names)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${template}/${name})
  file(READ ${template}/${name} file_${name})
endforeach()

# The test tutorial.N runs the commands of the page's step N, in the folder as it is by then. Step 1 is the template.
file(READ ${page} rest)
take_until("\n## " rest introduction)
while(NOT rest STREQUAL "")
  take_until("\n## " rest section)
  string(REGEX MATCH "^[0-9]+" step "${section}")
  follow_step(section)
  if(NOT step)
    continue()
  endif()
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/step_${step})
  foreach(name IN LISTS names)
    set(text "${file_${name}}")
    file(CONFIGURE OUTPUT ${folder}/${name} CONTENT "@text@" @ONLY)
  endforeach()
  file(CONFIGURE OUTPUT ${folder}/console.txt CONTENT "@console@" @ONLY)
  set(game_before ${game})
  if(step EQUAL 1 OR changes_code)
    set(game tutorial_step_${step})
    reprise_add_program(${game} SOURCES ${folder}/main.cpp LINKS tutorial_terminal)
  endif()
  if(UNIX AND NOT CMAKE_CROSSCOMPILING)
    add_test(NAME tutorial.${step}
             COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/step_test.sh $<TARGET_FILE:reprise>
                     $<TARGET_FILE:${game_before}> $<TARGET_FILE:${game}>
             WORKING_DIRECTORY ${folder})
  endif()
endwhile()

if(UNIX AND NOT CMAKE_CROSSCOMPILING)
  foreach(case template names places refusals failures next_steps configures)
    add_test(NAME new.${case} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/new_test.sh ${case} $<TARGET_FILE:reprise>
                                      ${PROJECT_SOURCE_DIR} ${CMAKE_CXX_COMPILER} $<TARGET_FILE:tutorial_step_1>)
  endforeach()
endif()
