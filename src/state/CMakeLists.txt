reprise_add_module(state SOURCES checksum.cpp column.cpp heap.cpp store.cpp string.cpp writer.cpp USES core)
