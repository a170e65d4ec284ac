#include "cases.hpp"

int main(int argc, char** argv) {
    reprise::bench::Suite suite(argc, argv);
    scale::measure_guards(suite);
    scale::measure_two_threads(suite);
    return suite.report();
}
