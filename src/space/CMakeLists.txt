reprise_add_module(space SOURCES casts.cpp difference.cpp grid.cpp overlap.cpp polygon.cpp shape_json.cpp shapes.cpp USES core)
