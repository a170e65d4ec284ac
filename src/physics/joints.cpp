#include "physics/joints.hpp"

#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/Constraints/SliderConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>

namespace reprise::physics {
namespace {

/// A joint's place on one of its bodies, from that body's centre of mass.
struct JointFrame {
    JPH::Vec3 point;
    JPH::Vec3 axis;
    JPH::Vec3 normal;
};

float within_half_turn(float angle) {
    return std::clamp(angle, -JPH::JPH_PI, JPH::JPH_PI);
}

} // namespace

JPH::Ref<JPH::TwoBodyConstraint> make_joint(const JointRecord& record, JPH::Body& base, JPH::Body& body) {
    const JointDesign& design = record.design;
    const JPH::Vec3 axis = to_jolt(design.axis).Normalized();
    const JPH::Quat to_body = to_jolt(design.rest).Conjugated();
    const JointFrame one{to_jolt(design.base_anchor) - base.GetShape()->GetCenterOfMass(), axis,
                         axis.GetNormalizedPerpendicular()};
    const JointFrame two{to_jolt(design.anchor) - body.GetShape()->GetCenterOfMass(), to_body * one.axis,
                         to_body * one.normal};
    const JPH::SpringSettings spring(JPH::ESpringMode::FrequencyAndDamping, design.spring_frequency,
                                     design.spring_damping);
    const auto create = [&](auto& settings) {
        settings.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
        // Jolt solves joints by priority, and equal ones in the order of adding, which a rewind does not restore.
        settings.mConstraintPriority = record.entity.index;
        return settings.Create(base, body);
    };
    const auto create_at_points = [&](auto& settings) {
        settings.mPoint1 = one.point;
        settings.mPoint2 = two.point;
        return create(settings);
    };

    switch (static_cast<JointKind>(design.kind)) {
    case JointKind::ball: {
        JPH::PointConstraintSettings settings;
        return create_at_points(settings);
    }
    case JointKind::cone: {
        JPH::SwingTwistConstraintSettings settings;
        settings.mPosition1 = one.point;
        settings.mPosition2 = two.point;
        settings.mTwistAxis1 = one.axis;
        settings.mTwistAxis2 = two.axis;
        settings.mPlaneAxis1 = one.normal;
        settings.mPlaneAxis2 = two.normal;
        settings.mNormalHalfConeAngle = settings.mPlaneHalfConeAngle = within_half_turn(design.swing);
        settings.mTwistMinAngle = within_half_turn(design.lower);
        settings.mTwistMaxAngle = within_half_turn(design.upper);
        return create(settings);
    }
    case JointKind::hinge: {
        JPH::HingeConstraintSettings settings;
        settings.mHingeAxis1 = one.axis;
        settings.mHingeAxis2 = two.axis;
        settings.mNormalAxis1 = one.normal;
        settings.mNormalAxis2 = two.normal;
        settings.mLimitsMin = within_half_turn(design.lower);
        settings.mLimitsMax = within_half_turn(design.upper);
        settings.mLimitsSpringSettings = spring;
        return create_at_points(settings);
    }
    case JointKind::slider: {
        JPH::SliderConstraintSettings settings;
        settings.mSliderAxis1 = one.axis;
        settings.mSliderAxis2 = two.axis;
        settings.mNormalAxis1 = one.normal;
        settings.mNormalAxis2 = two.normal;
        settings.mLimitsMin = design.lower;
        settings.mLimitsMax = design.upper;
        settings.mLimitsSpringSettings = spring;
        return create_at_points(settings);
    }
    case JointKind::distance: {
        JPH::DistanceConstraintSettings settings;
        settings.mMinDistance = std::max(design.lower, 0.0F); // Jolt would measure a negative one from the poses.
        settings.mMaxDistance = design.upper;
        settings.mLimitsSpringSettings = spring;
        return create_at_points(settings);
    }
    case JointKind::weld: break;
    }
    JPH::FixedConstraintSettings settings;
    settings.mAxisX1 = one.axis;
    settings.mAxisX2 = two.axis;
    settings.mAxisY1 = one.normal;
    settings.mAxisY2 = two.normal;
    return create_at_points(settings);
}

void set_motor(JPH::TwoBodyConstraint& joint, const JointRecord& record) {
    const auto [speed, strength] = record.motor;
    const JPH::EMotorState state = strength > 0 ? JPH::EMotorState::Velocity : JPH::EMotorState::Off;
    const auto kind = static_cast<JointKind>(record.design.kind);
    if (kind == JointKind::hinge) {
        auto& hinge = static_cast<JPH::HingeConstraint&>(joint);
        hinge.GetMotorSettings().SetTorqueLimit(strength);
        hinge.SetMotorState(state);
        hinge.SetTargetAngularVelocity(speed);
    } else if (kind == JointKind::slider) {
        auto& slider = static_cast<JPH::SliderConstraint&>(joint);
        slider.GetMotorSettings().SetForceLimit(strength);
        slider.SetMotorState(state);
        slider.SetTargetVelocity(speed);
    } else if (kind == JointKind::cone) {
        auto& cone = static_cast<JPH::SwingTwistConstraint&>(joint);
        cone.SetSwingMotorState(JPH::EMotorState::Off);
        cone.SetTwistMotorState(JPH::EMotorState::Off);
    }
}

} // namespace reprise::physics
