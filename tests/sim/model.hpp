#pragma once

#include <deque>
#include <map>

#include "sandbox.hpp"

namespace sandbox {

/// The documented rules of a world in plain containers. It rewinds by being copied.
class Model {
public:
    struct Part {
        bool enabled = true;
        std::vector<int> values;
    };
    struct Body {
        std::map<int, Part> parts;
        Entity parent;
        std::vector<Entity> children;
        Tick clock = 0;
        Tick frozen_ticks = 0; ///< Still to come.
        bool frozen = false;
    };
    using Signature = std::vector<std::pair<int, bool>>; ///< Each component, and whether it is disabled.

    std::map<Entity, Body> bodies;
    std::map<Signature, std::vector<Entity>> tables;
    std::map<int, int> tallies;
    std::vector<Entity> free_handles;
    std::uint32_t indices = 0;

    void step(const std::vector<Operation>& operations) {
        std::vector<Operation> deferred;
        for (Operation operation : operations)
            if (act_now(operation))
                deferred.push_back(operation);
        for (const Operation& operation : deferred)
            if (bodies.contains(operation.entity))
                act_later(operation);
        for (auto& [entity, body] : bodies) {
            body.frozen = body.frozen_ticks > 0;
            if (body.frozen)
                --body.frozen_ticks;
            else
                ++body.clock;
        }
    }

private:
    static Signature signature(const Body& body) {
        Signature parts;
        for (const auto& [component, part] : body.parts)
            parts.emplace_back(component, !part.enabled);
        return parts;
    }

    static Part new_part(int component, int value) { return {true, std::vector(component == 3 ? 0 : 1, value)}; }

    static std::vector<int>* values_of(Body& body, int component) {
        const auto found = body.parts.find(component);
        return found != body.parts.end() && found->second.enabled ? &found->second.values : nullptr;
    }

    /// Whether something is left to do when the system returns.
    bool act_now(Operation& o) {
        switch (o.verb) {
        case Verb::create:
            o.entity = free_handles.empty() ? Entity{indices++, 1} : free_handles.back();
            std::erase(free_handles, o.entity);
            bodies[o.entity];
            return true;
        case Verb::sweep:
            for (auto& [entity, body] : bodies)
                if (values_of(body, 0) != nullptr && values_of(body, 3) == nullptr)
                    values_of(body, 0)->front() +=
                        values_of(body, 1) != nullptr && ++values_of(body, 1)->front() > 500 ? 2 : 1;
            return false;
        case Verb::tally:
            if (++tallies[o.value % 40] == 3)
                tallies.erase(o.value % 40);
            return false;
        case Verb::send: inbox_.push_back(o.value); return false;
        case Verb::receive:
            if (!inbox_.empty()) {
                tallies[-1] += inbox_.front();
                inbox_.pop_front();
            }
            return false;
        default: return bodies.contains(o.entity) && act_now_on(bodies[o.entity], o);
        }
    }

    bool act_now_on(Body& body, const Operation& o) const {
        if (o.verb == Verb::write && values_of(body, 0) != nullptr)
            *values_of(body, 0) = {o.value};
        if (o.verb == Verb::append && values_of(body, 2) != nullptr)
            values_of(body, 2)->push_back(o.value);
        if (o.verb == Verb::freeze || o.verb == Verb::thaw)
            body.frozen_ticks = o.verb == Verb::thaw ? 0 : std::max(body.frozen_ticks, o.value % 6);
        return o.verb < Verb::set_parent || (o.verb == Verb::set_parent && (!o.other || bodies.contains(o.other)));
    }

    void act_later(const Operation& o) {
        if (o.verb == Verb::destroy)
            return destroy(o.entity);
        if (o.verb == Verb::set_parent)
            return set_parent(o.entity, o.other);
        Body& body = bodies[o.entity];
        if (o.verb == Verb::create) {
            for (int component = 0; component < component_count; ++component)
                if ((o.component >> component & 1) != 0)
                    body.parts[component] = new_part(component, o.value);
            return tables[signature(body)].push_back(o.entity);
        }
        const Signature before = signature(body);
        if (o.verb == Verb::add)
            body.parts[o.component].values = new_part(o.component, o.value).values;
        else if (o.verb == Verb::remove)
            body.parts.erase(o.component);
        else if (body.parts.contains(o.component))
            body.parts[o.component].enabled = o.verb == Verb::enable;
        if (signature(body) != before) {
            leave(before, o.entity);
            tables[signature(body)].push_back(o.entity);
        }
    }

    void leave(const Signature& table, Entity entity) {
        std::vector<Entity>& rows = tables[table];
        *std::find(rows.begin(), rows.end(), entity) = rows.back();
        rows.pop_back();
    }

    void set_parent(Entity child, Entity parent) {
        if (parent && !bodies.contains(parent))
            return destroy(child);
        for (Entity above = parent; above; above = bodies[above].parent)
            if (above == child)
                return;
        if (const Entity old = std::exchange(bodies[child].parent, parent ? parent : Entity{}))
            std::erase(bodies[old].children, child);
        if (parent)
            bodies[parent].children.push_back(child);
    }

    void destroy(Entity entity) {
        while (!bodies[entity].children.empty())
            destroy(bodies[entity].children.front());
        set_parent(entity, {});
        leave(signature(bodies[entity]), entity);
        bodies.erase(entity);
        free_handles.push_back({entity.index, entity.generation + 1});
    }

    std::deque<int> inbox_;
};

} // namespace sandbox
