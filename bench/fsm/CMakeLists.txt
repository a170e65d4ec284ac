find_package(Boost REQUIRED)

# Boost 1.74's MSM does not compile as C++20.
add_library(bench_fsm_msm OBJECT by_msm.cpp)
set_target_properties(bench_fsm_msm PROPERTIES CXX_STANDARD 17)
target_compile_definitions(bench_fsm_msm PRIVATE BOOST_ALLOW_DEPRECATED_HEADERS BOOST_BIND_GLOBAL_PLACEHOLDERS)
target_link_libraries(bench_fsm_msm PRIVATE Boost::headers)

reprise_add_benchmark(fsm SOURCES main.cpp by_reprise.cpp by_switch.cpp LINKS reprise::fsm bench_fsm_msm)
