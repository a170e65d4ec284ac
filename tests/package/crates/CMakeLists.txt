# A stranger's project with rigid bodies. scripts/check-package builds it outside the checkout.
cmake_minimum_required(VERSION 3.25)
project(crates LANGUAGES CXX)

find_package(reprise 0.1 REQUIRED COMPONENTS physics)

add_executable(crates main.cpp)
target_link_libraries(crates PRIVATE reprise::physics)
