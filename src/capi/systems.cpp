#include "capi/context.hpp"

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

REPRISE_API reprise_status reprise_game_add_system(reprise_game* game, const reprise_system_desc* desc) {
    return guard(__func__, [&] {
        Addition addition(game);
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

} // namespace reprise::capi
