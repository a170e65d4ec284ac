#include "script/run.hpp"

namespace reprise::script::detail {

void Run::journal() {
    journalled_ = true;
    runtime_->write(turn_);
    reprise::detail::prepare_write(bytes_, 0, program_->initial.size());
}

void Run::fault(std::string_view message) const {
    if (runtime_->world.is_running())
        runtime_->world.fault(format("{} on entity {}{}: {}", program_->name, to_string(entity()),
                                     current != nullptr ? ", node " + json_quote(current->id) : "", message));
}

const void* Run::component(Entity owner, const Type& type) const {
    const void* found = runtime_->world.find(owner, type);
    if (found == nullptr)
        fault(format("entity {} has no {}", to_string(owner), type.name));
    return found;
}

} // namespace reprise::script::detail
