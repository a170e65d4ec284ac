// Rays and sweeps, the character mover, and the rollback of rigid bodies.
#include "figures.hpp"

int main(int argc, char** argv) {
    using namespace reprise::bench;
    Suite suite(argc, argv);
    measure_casts(suite);
    measure_mover(suite);
#ifdef REPRISE_HAS_PHYSICS
    measure_rigid_bodies(suite);
#else
    Suite::skip("the figures of rigid bodies", "this build has no Jolt");
#endif
    return suite.report();
}
