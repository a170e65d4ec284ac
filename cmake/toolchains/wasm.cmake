# WebAssembly, with the Emscripten on the PATH. Programs run under Node.js, and see this machine's files.
execute_process(COMMAND em-config EMSCRIPTEN_ROOT OUTPUT_VARIABLE emscripten OUTPUT_STRIP_TRAILING_WHITESPACE
                COMMAND_ERROR_IS_FATAL ANY)
include(${emscripten}/cmake/Modules/Platform/Emscripten.cmake)
# The default stack has 64 KiB, which is too little for deeply nested content. A main thread that waits cannot start
# others, so they start before it. PROXY_TO_PTHREAD would do too, but its programs end with status 1 now and then.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-sNODERAWFS -sSTACK_SIZE=1MB -sINITIAL_MEMORY=256MB -sPTHREAD_POOL_SIZE=8 -sEXIT_RUNTIME -pthread")
set(CMAKE_PROJECT_TOP_LEVEL_INCLUDES ${CMAKE_CURRENT_LIST_DIR}/host_headers.cmake)
