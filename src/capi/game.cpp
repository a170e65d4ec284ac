#include <reprise/core/codec.hpp>

#include "capi/context.hpp"
#include "core/internal/content_hash.hpp"

struct reprise::detail::Untyped {
    static void add(Schedule& schedule, SystemType system) { schedule.systems_.push_back(std::move(system)); }
    static void declare(Schedule& schedule, const Type& component) { schedule.components_.push_back(&component); }
};

// The functions of game.h: making a game, and adding systems and content to it.
namespace reprise::capi {
namespace {

struct SystemDescription {
    struct Reaction {
        const TypeEntry* message;
        reprise_callback callback;
        std::string what;
    };

    reprise_callback initialize;
    reprise_callback run;
    reprise_callback dispose;
    AccessList access;
    std::vector<Reaction> reactions;
};

/// One world's instance of a system that the application described.
class CallbackSystem {
public:
    CallbackSystem(const SystemDescription& description, detail::Binder& binder)
        : description_(&description), permissions_(description.access, binder) {
        for (const SystemDescription::Reaction& reaction : description.reactions) {
            declare_subject(*reaction.message, binder);
            binder.reaction(*reaction.message->type, {&react, &reaction});
        }
    }

    void initialize() const { invoke(description_->initialize, "initialize", Context(permissions_)); }
    void run() const { invoke(description_->run, "run", Context(permissions_)); }
    void dispose() const { invoke(description_->dispose, "dispose", Context(permissions_)); }

private:
    static void react(const void* context, void* system, const void* message) {
        const auto& reaction = *static_cast<const SystemDescription::Reaction*>(context);
        invoke(reaction.callback, reaction.what, Context(static_cast<const CallbackSystem*>(system)->permissions_),
               {.message_type = reaction.message->type->id, .message = message});
    }

    const SystemDescription* description_;
    Permissions permissions_;
};

SystemDescription read_system(Addition& addition, const reprise_system_desc& desc) {
    SystemDescription system{desc.initialize, desc.run, desc.dispose,
                             AccessList::read(addition, desc.access, desc.access_count)};
    for (const reprise_handler& handler : items_of(desc.reactions, desc.reaction_count, "reactions")) {
        const TypeEntry& message = addition.type(handler.message).expect_readable();
        const std::string what = "the reaction to " + message.name();
        system.reactions.push_back({&message, required_callback(handler.callback, what), what});
    }
    if (!is_set(desc.initialize) && !is_set(desc.run) && !is_set(desc.dispose) && system.reactions.empty())
        refuse_argument("it would do nothing: give it initialize, run, dispose or a reaction");
    return system;
}

} // namespace

Definition::~Definition() {
    for (const Release& release : releases)
        release.function(release.user);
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
    if (!game.system_names.insert(system.name).second)
        refuse_argument(format("the game has a system named {} already", system.name));
    detail::Untyped::add(game.innermost(), std::move(system));
}

REPRISE_API reprise_status reprise_game_create(const char* name, reprise_game** game) {
    return produce(__func__, game, "game", [&] { return publish<GameObject>(name_of(name, "the name")); });
}

REPRISE_API reprise_status reprise_game_on_release(reprise_game* game, void (*release)(void* user), void* user) {
    return guard(__func__, [&] { Addition(game).game.releases.push_back({&required(release, "release"), user}); });
}

REPRISE_API reprise_status reprise_game_add_system(reprise_game* game, const reprise_system_desc* desc) {
    return add_to_game(__func__, game, [&](Addition& addition) {
        const reprise_system_desc given = read_struct(desc, "desc");
        const std::string name = own_name(given.name);
        const SystemDescription& system = addition.game.keep(about(name, [&] { return read_system(addition, given); }));
        detail::SystemType type = system_type_for<CallbackSystem>(name, system);
        if (!is_set(system.run))
            type.run = nullptr;
        if (is_set(system.initialize))
            type.initialize = [](void* instance) { static_cast<CallbackSystem*>(instance)->initialize(); };
        if (is_set(system.dispose))
            type.dispose = [](void* instance) { static_cast<CallbackSystem*>(instance)->dispose(); };
        addition.add_system(std::move(type));
    });
}

REPRISE_API reprise_status reprise_game_declare(reprise_game* game, reprise_type component) {
    return add_to_game(__func__, game, [&](Addition& addition) {
        detail::Untyped::declare(addition.game.game.schedule, *addition.type(component).expect_component().type);
    });
}

// Bytes may look like text by accident, so only JSON is hashed without its form.
detail::ItemFacts GameContent::item_facts(const Content& content) const {
    if (type != nullptr)
        return detail::facts_of_value(*type, bytes.data(), content);
    const std::string_view source(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    return detail::is_json_source(source) ? detail::facts_of_source(source) : detail::ItemFacts{hash_bytes(source)};
}

REPRISE_API reprise_status reprise_game_renamed(reprise_game* game, const char* from, const char* to) {
    return add_to_game(__func__, game, [&](Addition& addition) {
        addition.game.game.schedule.renamed(name_of(from, "from"), name_of(to, "to"));
    });
}

REPRISE_API reprise_status reprise_game_dropped(reprise_game* game, const char* name) {
    return add_to_game(__func__, game,
                       [&](Addition& addition) { addition.game.game.schedule.dropped(name_of(name, "the name")); });
}

REPRISE_API reprise_status reprise_game_add_content(reprise_game* game, const char* name, reprise_type type,
                                                    const void* value, uint32_t size) {
    return add_to_game(__func__, game, [&](Addition& addition) {
        const TypeEntry* described = type != REPRISE_TYPE_NONE ? &addition.type(type).expect_plain() : nullptr;
        const std::string_view bytes = described != nullptr
                                           ? bytes_of(described->value(value, size), described->type->size, "the value")
                                           : bytes_of(value, size, "the value");
        const auto* first = reinterpret_cast<const std::byte*>(bytes.data());
        GameContent item{described != nullptr ? described->type : nullptr, {first, first + bytes.size()}};
        // Files of format 1 hash the value's digest, which leaves padding out. The digest is given empty content, so
        // that it does not depend on what was added earlier.
        const std::string source = described != nullptr
                                       ? to_hex(detail::digest_value(*described->type, item.bytes.data(), {}))
                                       : std::string(bytes);
        accepted(addition.game.content.add(name_of(name, "the name"), std::move(item), source), REPRISE_ERROR_ARGUMENT);
    });
}

} // namespace reprise::capi
