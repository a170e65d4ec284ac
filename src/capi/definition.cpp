#include "capi/definition.hpp"

#include <algorithm>

#include <reprise/core/codec.hpp>

#include "capi/actors.hpp"

struct reprise::detail::Untyped {
    static void add(Schedule& schedule, SystemType system) { schedule.systems_.push_back(std::move(system)); }
    static void declare(Schedule& schedule, const Type& component) { schedule.components_.push_back(&component); }
};

namespace reprise::capi {

Definition::~Definition() {
    for (const Release& release : releases)
        release.function(release.user);
}

const ActorKind* Definition::actor_kind(std::string_view name) const {
    for (const ActorKind* kind : actor_kinds)
        if (kind->name == name)
            return kind;
    return nullptr;
}

Addition::Addition(reprise_game* handle) : game(*resolve<GameObject>(handle).definition) {
    if (game.complete)
        refuse(REPRISE_ERROR_NOT_NOW, "the game is complete, since something has been made from it");
}

const TypeEntry& Addition::type(reprise_type type) {
    mention(type_entry(type));
    return type_entry(type);
}

void Addition::mention(const TypeEntry& type) {
    for (const auto* names : {&game.types, &mentioned_}) {
        const auto known = names->find(type.name());
        if (known == names->end())
            continue;
        if (known->second != &type)
            refuse_argument(format("the game has two different types named {}", type.name()));
        return;
    }
    if (type.type->kind == Kind::structure || type.type->kind == Kind::enumeration)
        mentioned_.emplace(type.name(), &type);
    for (const TypeEntry* part : type.parts)
        mention(*part);
    if (type.subject != nullptr)
        mention(*type.subject);
}

void Addition::add_system(detail::SystemType system) {
    if (std::count(game.system_names.begin(), game.system_names.end(), system.name) != 0)
        refuse_argument(format("the game has a system named {} already", system.name));
    game.system_names.push_back(system.name);
    detail::Untyped::add(game.innermost(), std::move(system));
    commit();
}

void Addition::commit() {
    game.types.merge(mentioned_);
}

REPRISE_API reprise_status reprise_game_create(const char* name, reprise_game** game) {
    return produce(__func__, game, "game", [&] {
        auto object = std::make_unique<GameObject>();
        object->definition->game.name = name_of(name, "the name");
        return publish(std::move(object));
    });
}

REPRISE_API reprise_status reprise_game_on_release(reprise_game* game, void (*release)(void* user), void* user) {
    return guard(__func__, [&] { Addition(game).game.releases.push_back({&required(release, "release"), user}); });
}

REPRISE_API reprise_status reprise_game_declare(reprise_game* game, reprise_type component) {
    return guard(__func__, [&] {
        Addition addition(game);
        detail::Untyped::declare(addition.game.game.schedule, *addition.type(component).expect_component().type);
        addition.commit();
    });
}

REPRISE_API reprise_status reprise_game_add_content(reprise_game* game, const char* name, reprise_type type,
                                                    const void* value, uint32_t size) {
    return guard(__func__, [&] {
        Addition addition(game);
        const TypeEntry* described = type != REPRISE_TYPE_NONE ? &addition.type(type).expect_plain() : nullptr;
        const std::string_view bytes = described != nullptr
                                           ? bytes_of(described->value(value, size), described->type->size, "the value")
                                           : bytes_of(value, size, "the value");
        const auto* first = reinterpret_cast<const std::byte*>(bytes.data());
        GameContent item{described != nullptr ? described->type : nullptr, {first, first + bytes.size()}};
        // A digest leaves padding out. Without the content, it does not depend on what was added earlier.
        const std::string source = described != nullptr
                                       ? to_hex(detail::digest_value(*described->type, item.bytes.data(), {}))
                                       : std::string(bytes);
        accepted(addition.game.content.add(name_of(name, "the name"), std::move(item), source), REPRISE_ERROR_ARGUMENT);
        addition.commit();
    });
}

} // namespace reprise::capi
