# cmake -DPROGRAM=FILE -DGAME=NAME -DSTATUS=REGEX -DREPORT=REGEX -DFOLDER=FOLDER [-DARGS=LIST] -P run.cmake
# Passes if the game's sync test ends with this status and such a report, and leaves no temporary file behind.
file(REMOVE_RECURSE ${FOLDER})
file(MAKE_DIRECTORY ${FOLDER})
set(ENV{TMPDIR} ${FOLDER})
execute_process(COMMAND ${PROGRAM} ${GAME} synctest --ticks 70 --depth 2 ${ARGS} RESULT_VARIABLE status
                OUTPUT_VARIABLE report ERROR_VARIABLE report)
file(GLOB left ${FOLDER}/*)
if(NOT status MATCHES "^${STATUS}$" OR NOT report MATCHES "${REPORT}" OR left)
  message(FATAL_ERROR "wanted status ${STATUS} and ${REPORT}\ngot status ${status} and ${report}\nleft behind: ${left}")
endif()
