# cmake -DNM=FILE -DLIBRARY=FILE -DFUNCTIONS=LIST -P check_exports.cmake
# Passes if the library exports exactly these functions, and the wrappers of the C library.
execute_process(COMMAND ${NM} --dynamic --defined-only --format=posix ${LIBRARY} OUTPUT_VARIABLE symbols
                COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE " [^\n]*\n" ";" symbols "${symbols}")
set(extra ${symbols})
list(REMOVE_ITEM extra ${FUNCTIONS})
list(FILTER extra EXCLUDE REGEX "^__wrap_")
set(missing ${FUNCTIONS})
list(REMOVE_ITEM missing ${symbols})
if(extra OR missing)
  message(FATAL_ERROR "exported but not declared: ${extra}\ndeclared but not exported: ${missing}")
endif()
