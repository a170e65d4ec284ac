reprise_add_module(space SOURCES casts.cpp grid.cpp overlap.cpp shapes.cpp USES core)
