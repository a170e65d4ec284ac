# cmake -DSOURCE_DIR=FOLDER -DWORK=FOLDER -P embed_page_test.cmake
# The build must go on without Node.js, or with an npm that fails, and pick up a page once there is one.
file(REMOVE_RECURSE ${WORK})
file(MAKE_DIRECTORY ${WORK}/bin)

function(expect_embedded pattern)
  execute_process(COMMAND ${CMAKE_COMMAND} -E env PATH=${WORK}/bin ${CMAKE_COMMAND} -DOUTPUT=${WORK}/page.cpp ${ARGN}
                          -P ${SOURCE_DIR}/src/studio/embed_page.cmake
                  ERROR_QUIET COMMAND_ERROR_IS_FATAL ANY)
  file(READ ${WORK}/page.cpp code)
  if(NOT code MATCHES "${pattern}")
    message(FATAL_ERROR "expected ${pattern} in:\n${code}")
  endif()
endfunction()

set(by_npm -DAPP=${SOURCE_DIR}/tools/studio -DWORK=${WORK}/npm)
expect_embedded("REPRISE_STUDIO_NPM=ON")
expect_embedded("there was no Node.js" ${by_npm})
if(CMAKE_HOST_UNIX)
  file(WRITE ${WORK}/bin/npm "#!/bin/sh\nexit 1\n")
  file(CHMOD ${WORK}/bin/npm PERMISSIONS OWNER_READ OWNER_EXECUTE)
  expect_embedded("npm ci failed" ${by_npm})
endif()
file(WRITE ${WORK}/page/studio.js "\"é")
file(WRITE ${WORK}/page/studio.css "a")
expect_embedded("\".x22.xc3.xa9\"sv.*\".x61\"sv" -DPAGE=${WORK}/page)
file(WRITE ${WORK}/page/studio.css "b")
expect_embedded("\".x62\"sv" -DPAGE=${WORK}/page)
