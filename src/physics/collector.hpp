#pragma once

#include "physics/jolt.hpp"

#include <Jolt/Physics/Body/BodyFilter.h>

// Jolt takes its callbacks as objects with virtual functions. These make them from lambdas.
namespace reprise::physics {

template <class Base, class Function>
class LambdaCollector final : public Base {
public:
    explicit LambdaCollector(Function function) : function_(function) {}
    void AddHit(const typename Base::ResultType& result) override { function_(result, *this); }

private:
    Function function_;
};

/// `function` gets each result and the collector.
template <class Base, class Function>
LambdaCollector<Base, Function> collector_of(Function function) {
    return LambdaCollector<Base, Function>(function);
}

template <class Function>
class LambdaFilter final : public JPH::BodyFilter {
public:
    explicit LambdaFilter(Function function) : function_(function) {}
    [[nodiscard]] bool ShouldCollide(const JPH::BodyID& id) const override { return function_(id); }

private:
    Function function_;
};

} // namespace reprise::physics
