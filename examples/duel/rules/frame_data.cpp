#include "rules/frame_data.hpp"

#include <reprise/core/json.hpp>
#include <reprise/core/text.hpp>

namespace duel {
namespace {

/// An `ObjectReader` that also reads the game's own kinds of value.
class DataReader : public ObjectReader {
public:
    using ObjectReader::ObjectReader;

    int whole(const Json* value, int least, int most) {
        return static_cast<int>(integer(value, least, most).value_or(least));
    }
    Tick ticks(const Json* value, Tick least = 0) { return whole(value, least, 600); }

    Fixed number(const Json* value, Fixed least = -1000) { return fixed(value, least, 1000).value_or(0); }
    Vec2 vector(const Json* value) { return vec2(value, -1000, 1000).value_or(Vec2{}); }

    Box box(const Json* value) {
        if (value == nullptr)
            return {};
        const std::span<const Json> sides = value->items();
        if (value->kind() != Json::Kind::array || sides.size() != 4) {
            report("expected [left, bottom, right, top]", value->location());
            return {};
        }
        const Box read{{number(&sides[0]), number(&sides[1])}, {number(&sides[2]), number(&sides[3])}};
        if (read.empty())
            report("the box is empty: it is written [left, bottom, right, top]", value->location());
        return read;
    }

    /// The first name is the default.
    template <class Enum>
    Enum named(std::string_view key, std::initializer_list<std::string_view> names) {
        return static_cast<Enum>(choice(optional(key), names).value_or(0));
    }
};

Attack read_attack(DataReader object) {
    Attack attack;
    attack.box = object.box(object.required("box"));
    attack.height = object.named<Height>("height", {"mid", "overhead", "low"});
    attack.damage = object.whole(object.required("damage"), 0, 100000);
    attack.chip = object.whole(object.optional("chip"), 0, 100000);
    attack.hitstun = object.ticks(object.optional("hitstun"));
    attack.blockstun = object.ticks(object.optional("blockstun"));
    attack.hitstop = object.ticks(object.optional("hitstop"));
    attack.pushback = object.number(object.optional("pushback"));
    if (const Json* launch = object.optional("launch"))
        attack.launch = object.vector(launch);
    object.reject_unknown_keys();
    return attack;
}

Impulse read_impulse(DataReader object) {
    const Impulse impulse{object.ticks(object.required("frame"), 1), object.vector(object.required("velocity"))};
    object.reject_unknown_keys();
    return impulse;
}

void read_frames(DataReader& object, Move& move, Error& errors, const std::string& subject) {
    move.startup = object.ticks(object.required("startup"), 1);
    move.active = object.ticks(object.required("active"), 1);
    move.recovery = object.ticks(object.required("recovery"));
    move.invulnerable = object.ticks(object.optional("invulnerable"));
    move.cancels = object.boolean(object.optional("cancels")).value_or(false);
    if (const Json* limb = object.optional("limb"))
        move.limb = object.box(limb);
    if (const Json* attack = object.optional("attack"))
        move.attack = read_attack({*attack, errors, subject});
    for (const Json& impulse : object.array(object.optional("impulses")))
        move.impulses.push_back(read_impulse({impulse, errors, subject}));
}

Move read_move(const Json& json, const input::CommandList& commands, Content& content, const script::Files& files,
               Error& errors) {
    const std::string subject = "move " + json_quote(json.key());
    DataReader object(json, errors, subject);
    Move move{.name = json.key(), .source_hash = hash_json(json, KeyOrder::ignored)};
    const Json* command = object.required("command");
    if (const std::optional<std::string> name = object.string(command)) {
        const Result<input::CommandId> id = commands.id(*name);
        if (!id)
            object.report(id.error().text(), command->location());
        move.command = id.value_or(0);
    }
    move.look = object.string(object.optional("look")).value_or("");
    move.kind = object.named<MoveKind>("kind", {"normal", "special", "throw", "dash"});
    move.stance = object.named<Stance>("stance", {"standing", "crouching", "airborne"});
    move.landing = object.ticks(object.optional("landing"));
    move.shoots = object.boolean(object.optional("shoots")).value_or(false);
    if (const std::optional<std::string> file = object.string(object.optional("graph"))) {
        const Result<Ref<script::Graph>> graph = script::Graph::add_to(content, files, *file);
        if (graph)
            move.graph = *graph;
        else
            for (const Diagnostic& diagnostic : graph.error().diagnostics)
                errors.diagnostics.push_back(diagnostic);
    } else {
        read_frames(object, move, errors, subject);
    }
    object.reject_unknown_keys();
    return move;
}

StanceBoxes read_stance(DataReader object) {
    const StanceBoxes boxes{object.box(object.required("push")), object.box(object.required("hurt"))};
    object.reject_unknown_keys();
    return boxes;
}

Result<> add_character(Content& content, const std::string& folder, const std::string& name,
                       const input::CommandList& commands) {
    const std::string path = folder + "/" + name;
    const Result<std::string> text = read_text(path);
    const Result<Json> json = text.and_then([&](const std::string& read) { return Json::parse(read, path); });
    if (!json)
        return fail(json.error());

    Error errors;
    DataReader object(*json, errors);
    Character character;
    character.health = object.whole(object.required("health"), 1, 100000);
    character.walk_forward = object.number(object.required("walk_forward"), 0);
    character.walk_back = object.number(object.required("walk_back"), 0);
    character.jump = object.vector(object.required("jump"));
    character.gravity = object.number(object.required("gravity"), 0.01_fx);
    std::size_t stance = 0;
    for (const char* key : {"standing", "crouching", "airborne"})
        if (const Json* boxes = object.required(key))
            character.stances[stance++] = read_stance({*boxes, errors, key});
    const script::Files files = script::Files::in_folder(folder);
    for (const Json& entry : object.members(object.required("moves"))) {
        Move move = read_move(entry, commands, content, files, errors);
        character.moves.push_back(must(content.add(name + "/" + entry.key(), std::move(move))));
    }
    object.reject_unknown_keys();
    if (!errors.diagnostics.empty())
        return fail(std::move(errors));
    return content.add(name, std::move(character), *text).map([](Ref<Character>) {});
}

} // namespace

Result<> add_characters(Content& content, const std::string& folder, const input::CommandList& commands) {
    const std::string path = folder + "/characters.json";
    const Result<Json> json =
        read_text(path).and_then([&](const std::string& text) { return Json::parse(text, path); });
    if (!json)
        return fail(json.error());

    Error errors;
    ObjectReader object(*json, errors);
    for (const Json& entry : object.array(object.required("characters"))) {
        const std::optional<std::string> name = object.string(&entry);
        if (!name)
            continue;
        if (content.find(Ref<Character>(*name + ".json")) != nullptr)
            object.report(json_quote(*name) + " is listed twice", entry.location());
        else if (Result<> added = add_character(content, folder, *name + ".json", commands); !added)
            return added;
    }
    object.reject_unknown_keys();
    if (content.find(default_character) == nullptr)
        object.report("the list lacks the default character", json->location());
    if (!errors.diagnostics.empty())
        return fail(std::move(errors));
    return {};
}

} // namespace duel
