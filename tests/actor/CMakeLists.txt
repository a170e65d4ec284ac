reprise_add_tests(actor SOURCES same_stream_test.cpp LINKS reprise::actor reprise::sim)
