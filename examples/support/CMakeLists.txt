# What the examples with a window share. It knows nothing of Reprise's worlds, and is no part of the library.
find_package(SDL2 2.0.18 REQUIRED)

add_library(example_support STATIC canvas.cpp font.cpp speaker.cpp window.cpp)
target_include_directories(example_support PUBLIC ..)
target_compile_definitions(example_support PUBLIC SDL_MAIN_HANDLED)
target_link_libraries(example_support PUBLIC reprise::core SDL2::SDL2)
if(COMMAND reprise_set_warnings) # Arena also builds this folder outside the project.
  reprise_set_warnings(example_support)
endif()
