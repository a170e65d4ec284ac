# cmake -DPROGRAM=FILE -DARGS=LIST -DEXPECTED=FILE -P compare_output.cmake
# Passes if PROGRAM succeeds and prints EXPECTED's text.
execute_process(COMMAND ${PROGRAM} ${ARGS} OUTPUT_VARIABLE printed RESULT_VARIABLE status)
file(READ ${EXPECTED} expected)
if(NOT status EQUAL 0)
  message(NOTICE "${printed}")
  message(FATAL_ERROR "${PROGRAM} failed: ${status}")
endif()
if(NOT printed STREQUAL expected)
  message(NOTICE "--- expected\n${expected}--- printed\n${printed}---")
  message(FATAL_ERROR "${PROGRAM} did not print what ${EXPECTED} holds")
endif()
