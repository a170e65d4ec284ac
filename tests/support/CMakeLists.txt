# An object library, so that its operator new is linked in place of the standard one.
add_library(reprise_count_allocations OBJECT allocations.cpp)
target_compile_features(reprise_count_allocations PUBLIC cxx_std_20)
reprise_set_warnings(reprise_count_allocations)
