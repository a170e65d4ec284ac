reprise_add_module(state SOURCES block_hash.cpp checksum.cpp column.cpp column_copy.cpp heap.cpp pool.cpp store.cpp string.cpp
                   vectors.cpp USES core)
