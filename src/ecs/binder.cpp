#include "core/internal/format.hpp"
#include "ecs/world_core.hpp"
#include <reprise/core/random.hpp>
#include <reprise/ecs/terms.hpp>

namespace reprise::detail {

namespace {

std::string name_clash(std::string_view what, const Type& type) {
    return format("names a {} {}, and so does a different type; give one a reprise_name()", what, type.stored_name);
}

} // namespace

ReadBinder::ReadBinder(WorldCore& world, std::size_t system)
    : world_(&world), system_(system), path_(world.systems[system].type->name) {}

WorldCore& ReadBinder::world() {
    world_->systems[system_].declared.uses.push_back({Use::Of::everything, nullptr, Access::write, {}, path_});
    return *world_;
}

WorldCore& ReadBinder::entities(Access access) {
    world_->systems[system_].declared.uses.push_back({Use::Of::entities, &world_->structure, access, {}, path_});
    return *world_;
}

WorldCore& LocalBinder::parallel_loop() {
    world_->systems[system_].declared.has_parallel_loop = true;
    return *world_;
}

const Now& ReadBinder::now() const {
    return world_->now;
}

const Content& ReadBinder::content() const {
    return world_->options.content;
}

void ReadBinder::demand(bool holds, std::string_view otherwise) {
    if (!holds)
        world_->refuse(format("{} {}", path_, otherwise));
}

void ReadBinder::declare(const void* data, const std::string& name, Access access) {
    world_->systems[system_].declared.uses.push_back({Use::Of::data, data, access, name, path_});
}

Component& ReadBinder::component(const Type& type, Access access) {
    Component& component = world_->tables.declare(type);
    declare(&component, type.name, access);
    entities(Access::read);
    demand(component.type == &type, name_clash("component", type));
    return component;
}

const Query& ReadBinder::query(std::vector<Query::Clause> clauses) {
    entities(Access::read);
    return world_->tables.add_query(std::move(clauses));
}

Column& ReadBinder::resource(const Type& type, Access access) {
    const Cell& cell = world_->cell(type.name, type);
    declare(cell.column, type.name, access);
    demand(cell.type == &type, name_clash("resource", type));
    return *cell.column;
}

Column& LocalBinder::local(const Type& type) {
    demand(world_->find_cell(path_) == nullptr, "is also the name of a resource");
    Cell& cell = world_->cell(path_, type);
    cell.role = Cell::Role::local;
    declare(cell.column, path_, Access::write);
    return *cell.column;
}

Column& LocalBinder::random() {
    Column& column = local(type_of<RandomGenerator>());
    world_->cell(path_, type_of<RandomGenerator>()).role = Cell::Role::random_stream;
    return column;
}

const Column& ReadBinder::setup(const Type& type) {
    const Cell& cell = world_->cell(setup_name, type);
    demand(cell.type == &type,
           format("reads the set-up as {}, but an earlier field reads it as {}", type.name, cell.type->name));
    return *cell.column;
}

void* ReadBinder::scratch(const ScratchType& type, Access access) {
    world_->systems[system_].declared.uses.push_back({Use::Of::scratch, &type, access, {}, path_});
    return world_->scratch(type);
}

Channel& Binder::channel(const Type& message) {
    Channel& channel = find_channel(message);
    world_->systems[system_].declared.emissions.push_back({&channel, path_});
    return channel;
}

Channel& ReadBinder::find_channel(const Type& message) {
    Channel* known = world_->find_channel(message.id);
    if (known == nullptr)
        return world_->channels.emplace_back(Channel{&message, world_});
    demand(known->type == &message, name_clash("message", message));
    return *known;
}

void Binder::reaction(const Type& message, Callback<void(void*, const void*)> react) {
    find_channel(message).reactions.push_back({system_, react});
}

Column& LocalBinder::queue(const Type& message, const Type& queue, Callback<bool(void*, const void*)> push) {
    Column& cell = local(queue);
    world_->systems[system_].declared.uses.back().of = Use::Of::queue;
    find_channel(message).inboxes.push_back({path_, &cell, push});
    return cell;
}

void ReadBinder::held_input(const Type& type) {
    const Type*& held = world_->input_format->held;
    if (held == nullptr)
        held = &type;
    demand(held == &type, format("reads input as {}, but an earlier field reads it as {}", type.name, held->name));
}

void ReadBinder::event(const Type& type) {
    std::vector<const Type*>& events = world_->input_format->events;
    const auto place = std::partition_point(events.begin(), events.end(),
                                            [&](const Type* other) { return other->stored_name < type.stored_name; });
    if (place == events.end() || (*place)->id != type.id)
        events.insert(place, &type);
    else
        demand(*place == &type, name_clash("event", type));
}

void Binder::bind_members(const char* names, std::initializer_list<Member> members) {
    const std::string outer = path_;
    const Member* member = members.begin();
    for (const std::string& name : split_names(names)) {
        path_ = format("{}.{}", outer, name);
        member->bind(*this, member->field);
        ++member;
    }
    path_ = outer;
}

Clauses::Clauses() = default;
Clauses::~Clauses() = default;

void Clauses::add(std::initializer_list<const Component*> components, bool wanted) {
    all_.push_back({components, wanted});
}

const Query& Clauses::query(ReadBinder& binder) {
    return binder.query(std::move(all_));
}

} // namespace reprise::detail
