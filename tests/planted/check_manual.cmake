# cmake -DMANUAL=FILE -DTABLE=FILE -P check_manual.cmake
# Passes if the manual's table of mistakes is the one that the tests make.
file(READ ${MANUAL} manual)
file(READ ${TABLE} table)
string(FIND "${manual}" "\n\n${table}\n" at)
if(at EQUAL -1)
  message(FATAL_ERROR "${MANUAL} must have the table that is in ${TABLE}")
endif()
