#include <reprise/actor/view.hpp>

namespace reprise::actor {

Actor::Actor(const Actor& other) = default;
Actor::Actor(Actor&& other) noexcept = default;
Actor& Actor::operator=(const Actor& other) = default;
Actor& Actor::operator=(Actor&& other) noexcept = default;
Actor::~Actor() = default;

std::span<const Command> Actor::commands() const {
    return commands_;
}

std::span<const Inform> Actor::informs(Tick clock) const {
    const Inform* first =
        std::find_if(informs_.begin(), informs_.end(), [&](const Inform& inform) { return inform.clock == clock; });
    return {first, std::find_if(first, informs_.end(), [&](const Inform& inform) { return inform.clock != clock; })};
}

std::string_view ActorView::state() const {
    const fsm::Machine* machine = access_->machines.find(entity_);
    return machine != nullptr ? machine->state(*access_->content) : std::string_view();
}

bool ActorView::in(std::string_view state) const {
    const fsm::Machine* machine = access_->machines.find(entity_);
    return machine != nullptr && machine->in(state, *access_->content);
}

const fsm::Catalogue& ActorView::catalogue() const {
    static const fsm::Catalogue nothing;
    const fsm::Machine* machine = access_->machines.find(entity_);
    const fsm::InstructionSet* set = machine != nullptr ? access_->content->find(machine->instructions()) : nullptr;
    return set != nullptr ? set->catalogue() : nothing;
}

std::span<const Command> ActorView::commands() const {
    const Actor* actor = access_->actors.find(entity_);
    return actor != nullptr ? actor->commands() : std::span<const Command>();
}

std::span<const Inform> ActorView::informs() const {
    const Actor* actor = access_->actors.find(entity_);
    return actor != nullptr && !frozen() ? actor->informs(clock() - 1) : std::span<const Inform>();
}

} // namespace reprise::actor
