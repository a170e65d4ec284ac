# macOS on Apple's CPUs, with the zig on the PATH.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(CMAKE_CXX_COMPILER zig c++ -target aarch64-macos)
set(CMAKE_CXX_ARCHIVE_CREATE "zig ar qcs <TARGET> <OBJECTS>")
set(CMAKE_CXX_ARCHIVE_APPEND "zig ar qs <TARGET> <OBJECTS>")
set(CMAKE_CXX_ARCHIVE_FINISH "")
# Nothing is installed, and CMake insists on knowing this tool.
set(CMAKE_INSTALL_NAME_TOOL false)
set(CMAKE_PROJECT_TOP_LEVEL_INCLUDES ${CMAKE_CURRENT_LIST_DIR}/host_headers.cmake)
