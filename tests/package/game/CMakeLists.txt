# A stranger's whole game. scripts/check-package builds it outside the checkout.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

if(GIT_URL)
  include(FetchContent)
  set(REPRISE_BUILD_TOOLS ON)
  FetchContent_Declare(reprise GIT_REPOSITORY ${GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(reprise)
else()
  find_package(reprise 0.1 REQUIRED COMPONENTS harness)
endif()

add_executable(game main.cpp)
target_link_libraries(game PRIVATE reprise::harness)
