reprise_add_module(space SOURCES casts.cpp compiled.cpp grid.cpp overlap.cpp shapes.cpp USES core)
