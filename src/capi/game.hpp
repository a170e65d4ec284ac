#pragma once

#include <map>
#include <set>

#include <reprise/capi/game.h>
#include <reprise/sim/game.hpp>

#include "capi/handles.hpp"
#include "capi/types.hpp"

namespace reprise::capi {

struct ActorKind;

/// What `reprise_game_add_content` adds.
struct GameContent {
    const Type* type = nullptr;
    std::vector<std::byte> bytes;

    [[nodiscard]] detail::ItemFacts item_facts(const Content& content) const;
};

/// A game as its application described it. Every world, replay and session that is made from it shares it.
struct Definition {
    struct Release {
        void (*function)(void* user);
        void* user;
    };

    ~Definition();

    /// Keeps a description for as long as systems and content may point to it.
    template <class T>
    T& keep(T value) {
        auto kept = std::make_shared<T>(std::move(value));
        descriptions.push_back(kept);
        return *kept;
    }

    /// The schedule to which the next system is added.
    [[nodiscard]] Schedule& innermost() { return open_schedules.empty() ? game.schedule : open_schedules.back(); }

    std::vector<std::shared_ptr<const void>> descriptions;
    Game game;
    std::vector<Schedule> open_schedules;
    Content content;
    std::map<std::string, const TypeEntry*> types; ///< Its structures and enumerations.
    std::set<std::string> system_names;
    std::map<std::string, const ActorKind*, std::less<>> actor_kinds;
    std::map<ContentId, std::vector<reprise_id>> commands; ///< For each list, the ids of its names by `CommandId`.
    bool has_graph_system = false;
    bool has_graphs = false;
    std::vector<Release> releases;
    std::atomic<bool> complete = false;
};

using SharedDefinition = std::shared_ptr<const Definition>;

struct GameObject : Object {
    using Handle = reprise_game;
    static constexpr std::string_view kind = "game";

    explicit GameObject(std::string name) : Object(kind) { definition->game.name = std::move(name); }

    std::shared_ptr<Definition> definition = std::make_shared<Definition>();
};

/// Returns the handle that `make(definition)` returns. After that the game is complete, and refuses additions.
template <class Make>
auto make_from_game(reprise_game* game, const Make& make) {
    const std::shared_ptr<Definition> definition = resolve<GameObject>(game).definition;
    if (!definition->open_schedules.empty())
        refuse(REPRISE_ERROR_NOT_NOW, "a schedule of the game has begun and not ended");
    auto* const handle = make(SharedDefinition(definition));
    definition->complete = true;
    return handle;
}

/// One call that adds to a game. The types that it names join the game in `commit`, so a call that fails leaves none.
class Addition {
public:
    explicit Addition(reprise_game* handle);

    /// Refuses a type if the game has another of its name, or of the name of one of its parts.
    const TypeEntry& type(reprise_type type);
    /// Appends a system. That cannot be undone, so nothing that may be refused comes after it.
    void add_system(detail::SystemType system);
    void commit() { game.types.merge(mentioned_); }

    Definition& game;

private:
    void mention(const TypeEntry& type);

    std::map<std::string, const TypeEntry*> mentioned_;
};

/// The body of a C function that adds to a game, by calling `add(addition)`.
template <class Add>
reprise_status add_to_game(const char* function, reprise_game* game, const Add& add) noexcept {
    return guard(function, [&] {
        Addition addition(game);
        add(addition);
        addition.commit();
    });
}

/// The `SystemType` whose instances are `Instance(description, binder)`.
template <class Instance, class Description>
[[nodiscard]] detail::SystemType system_type_for(std::string name, const Description& description) {
    detail::SystemType type{std::move(name)};
    type.make = {[](const void* context, detail::Binder& binder) -> void* {
                     return new Instance(*static_cast<const Description*>(context), binder);
                 },
                 &description};
    type.destroy = [](void* system) { delete static_cast<Instance*>(system); };
    type.run = [](void* system) { static_cast<Instance*>(system)->run(); };
    return type;
}

} // namespace reprise::capi
