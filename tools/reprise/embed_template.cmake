# Writes the files of the folder `template` as rows of C++, for new_game.cpp.
set(folder ${CMAKE_CURRENT_LIST_DIR}/template)
set(rows "")
foreach(name .gitignore CMakeLists.txt README.md content/coin.graph.json content_folder.hpp.in main.cpp
             replays/README.md terminal.cpp terminal.hpp)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${name})
  file(READ ${folder}/${name} text)
  string(APPEND rows "{\"${name}\", R\"template(${text})template\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/template_files.inc CONTENT "@rows@" @ONLY)
target_include_directories(reprise PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
