# cmake -DPROGRAM=FILE -P run_case.cmake, in a case's folder. Given the words in `args`, the program must print
# `expected`, print `errors` on standard error, and exit with `status`. A missing file means nothing, or 0.
foreach(part args expected errors status)
  set(${part} "")
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${part})
    file(READ ${part} ${part})
  endif()
endforeach()
separate_arguments(args UNIX_COMMAND "${args}")
math(EXPR status "0${status}")

execute_process(COMMAND ${PROGRAM} ${args} ${MORE_ARGS} OUTPUT_VARIABLE printed ERROR_VARIABLE complained RESULT_VARIABLE exited)
if(NOT "${printed}" STREQUAL "${expected}" OR NOT "${complained}" STREQUAL "${errors}" OR NOT exited EQUAL status)
  message(NOTICE "--- expected\n${expected}${errors}exit ${status}\n--- got\n${printed}${complained}exit ${exited}")
  message(FATAL_ERROR "the program did not do what the case says")
endif()
