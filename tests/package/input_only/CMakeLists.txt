# A stranger's project that wants motion inputs and nothing else. scripts/check-package builds it outside the checkout.
cmake_minimum_required(VERSION 3.25)
project(input_only LANGUAGES CXX)

if(CHECKOUT)
  add_subdirectory(${CHECKOUT} reprise)
else()
  find_package(reprise 0.1 REQUIRED COMPONENTS input ${ALSO_WANTED})
endif()

add_executable(input_only main.cpp)
target_link_libraries(input_only PRIVATE reprise::input)
