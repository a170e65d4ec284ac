#pragma once

#include "physics/jolt.hpp"

#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>

namespace reprise::physics {

/// Builds a joint from its record alone, whatever poses its bodies have. Precondition: `problem_of` accepts the record.
[[nodiscard]] JPH::Ref<JPH::TwoBodyConstraint> make_joint(const JointRecord& record, JPH::Body& base, JPH::Body& body);

/// Sets all that the joint's motors are told, which Jolt also keeps in the joint's saved state.
void set_motor(JPH::TwoBodyConstraint& joint, const JointRecord& record);

} // namespace reprise::physics
