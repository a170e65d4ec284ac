reprise_require(TBB::tbb)
reprise_add_module(tbb SOURCES tbb_executor.cpp USES ecs)
target_link_libraries(reprise_tbb PRIVATE TBB::tbb)
