#pragma once

#include <functional>

#include <reprise/ecs.hpp>

namespace reprise::test_support {

template <class Access>
struct Script {
    std::shared_ptr<std::function<void(Access&)>> next = std::make_shared<std::function<void(Access&)>>();

    [[nodiscard]] static std::uint64_t content_hash() { return 0; }
};

/// A system that runs whatever a test gives it, with the bundle `Access`.
template <class Access>
struct Scripted {
    Access access;
    Immutable<Script<Access>> script;

    void run() {
        if (*script->next)
            (*script->next)(access);
    }
    friend REPRISE_SYSTEM(Scripted, access, script);
};

/// A world whose first system is scripted.
template <class Access, class... Others>
class ScriptedWorld {
public:
    explicit ScriptedWorld(WorldOptions options = {.history = 8})
        : world(World::create(Schedule().add<Scripted<Access>, Others...>(), with_script(std::move(options))).value()) {
    }

    /// Simulates a tick on which the system does `action`.
    void tick(std::function<void(Access&)> action, const TickInput* input = nullptr) {
        auto& next = *world.content().template only<Script<Access>>()->next;
        next = std::move(action);
        world.step(input != nullptr ? *input : world.blank_input());
        next = nullptr;
    }

    [[nodiscard]] std::vector<std::string> faults() const {
        std::vector<std::string> texts;
        for (const Fault& fault : world.faults())
            texts.push_back(fault.text());
        return texts;
    }

    World world;

private:
    static WorldOptions with_script(WorldOptions options) {
        options.content.add("script", Script<Access>{}).value();
        return options;
    }
};

} // namespace reprise::test_support
