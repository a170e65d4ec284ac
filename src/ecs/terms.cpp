#include <reprise/ecs/terms.hpp>

namespace reprise::detail {

Clauses::Clauses() = default;
Clauses::~Clauses() = default;

void Clauses::add(std::initializer_list<const Component*> components, bool wanted) {
    all_.push_back({components, wanted});
}

const Query& Clauses::query(ReadBinder& binder) {
    return binder.query(std::move(all_));
}

} // namespace reprise::detail
