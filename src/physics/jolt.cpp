#include "physics/jolt.hpp"

#include <Jolt/Core/Factory.h>
#include <Jolt/RegisterTypes.h>

#include "physics/processor.hpp"

namespace reprise::physics {

Result<> start_jolt() {
    static const bool fits = [] {
        demand_processor();
        if (!JPH::VerifyJoltVersionID())
            return false;
        if (JPH::Allocate == nullptr)
            JPH::RegisterDefaultAllocator();
        if (JPH::Factory::sInstance == nullptr) {
            JPH::Factory::sInstance = new JPH::Factory();
            JPH::RegisterTypes();
        }
        return true;
    }();
    if (!fits)
        return fail("needs the Jolt that it was built for: the library that was loaded has another version, or other "
                    "options than REPRISE_JOLT_DEFINITIONS");
    return {};
}

} // namespace reprise::physics
