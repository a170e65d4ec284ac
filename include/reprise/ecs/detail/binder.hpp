#pragma once

#include <algorithm>

#include <reprise/core/content.hpp>
#include <reprise/ecs/detail/storage.hpp>

namespace reprise::detail {

/// The base of every type that a system may have as a field.
struct Injectable {};

template <class T>
concept Bundle = requires {
    reprise_bundle(Tag<T>{});
};

/// The name of a bundle, after which a system that is a template over it is named.
template <Bundle T>
std::string bundle_name() {
    if constexpr (requires { T::reprise_name(); })
        return std::string(T::reprise_name());
    else
        return reprise_bundle(Tag<T>{}).name;
}

template <class T>
concept InjectableField = std::is_base_of_v<Injectable, T> || Bundle<T>;

enum class Access : std::uint8_t { read, write };

/// How a world makes, empties and ends a `Scratch` value.
struct ScratchType {
    void* (*make)();
    void (*clear)(void*);
    void (*destroy)(void*);
};

class Binder;

/// Not inline, so that the library can compile it for its own bundles.
template <class T>
void bind_field(Binder& binder, void* field);

// A binder connects one system's fields to one world, which learns from that which types exist and who may touch them.
// Each field has a `bind` function that takes one of the three binders below. Each binder hands out more than the one
// before it, so the parameter's type says what the field can do, and a field cannot get more than it admits to.

/// Hands out only read access, so any number of threads can share a field that takes this binder.
class ReadBinder {
public:
    /// The place in the schedule of the system that is being bound.
    [[nodiscard]] std::size_t system() const { return system_; }
    [[nodiscard]] const Now& now() const;
    [[nodiscard]] const Content& content() const;
    /// Declares nothing, which is enough to read input, emit cues and report faults. A field must declare anything else
    /// that it does with the result.
    [[nodiscard]] WorldCore& world_without_state() const { return *world_; }

    const WorldCore& read_entities() { return entities(Access::read); }
    const Component& read_component(const Type& type) { return component(type, Access::read); }
    const Column& read_resource(const Type& type) { return resource(type, Access::read); }
    const void* read_scratch(const ScratchType& type) { return scratch(type, Access::read); }
    const Query& query(std::vector<Query::Clause> clauses);
    const Column& setup(const Type& type);
    void held_input(const Type& type);
    void event(const Type& type);
    /// Refuses the schedule unless `holds`.
    void demand(bool holds, std::string_view otherwise);

protected:
    ReadBinder(WorldCore& world, std::size_t system);

    WorldCore& world();
    WorldCore& entities(Access access);
    Component& component(const Type& type, Access access);
    Column& resource(const Type& type, Access access);
    void* scratch(const ScratchType& type, Access access = Access::write);
    void declare(const void* data, const std::string& name, Access access);
    Channel& find_channel(const Type& message);

    WorldCore* world_;
    std::size_t system_;
    std::string path_; ///< Such as `Killer.living`.
};

/// Also hands out state that is the field's own, whose changes no other system can see.
class LocalBinder : public ReadBinder {
public:
    Column& local(const Type& type);
    Column& random();
    /// `push` says whether there was room.
    Column& queue(const Type& message, const Type& queue, Callback<bool(void* queue, const void* message)> push);
    WorldCore& parallel_loop();
    /// A scratch value of the library's own, on whose content no other system's result depends.
    void* working_memory(const ScratchType& type) { return scratch(type); }
    /// For a field that cannot say what it will read. Its system overlaps with no other.
    const WorldCore& read_whole_world() { return world(); }

protected:
    using ReadBinder::ReadBinder;
};

/// The most that a field can do, which is the binder that it takes.
enum class FieldEffect : std::uint8_t { reads, keeps_local_state, writes };

/// Hands out everything.
class Binder : public LocalBinder {
public:
    Binder(WorldCore& world, std::size_t system) : LocalBinder(world, system) {}

    template <class T>
    void inject(T& field) {
        if constexpr (Bundle<T>)
            inject_members(field, reprise_bundle(Tag<T>{}));
        else
            field.bind(*this);
    }

    template <class Owner, auto... Members>
    void inject_members([[maybe_unused]] Owner& owner, Listed<Members...> listed) {
        bind_members(listed.item_names, {{&(owner.*Members), &bind_field<MemberType<Members>>}...});
    }

    /// A bundle has the greatest effect of its fields. A type that is not a field has no access at all.
    template <class T>
    static constexpr FieldEffect effect_of() {
        if constexpr (Bundle<T>)
            return effect_of_members(decltype(reprise_bundle(Tag<T>{})){});
        else if constexpr (InjectableField<T>)
            return effect_of_bind(&T::bind);
        else
            return FieldEffect::reads;
    }

    using ReadBinder::component;
    using ReadBinder::entities;
    using ReadBinder::resource;
    using ReadBinder::scratch;
    /// For a field that may do anything with the world, so that its system overlaps with no other.
    using ReadBinder::world;
    /// For a field that emits the message.
    Channel& channel(const Type& message);
    void reaction(const Type& message, Callback<void(void* system, const void* message)> react);

private:
    struct Member {
        void* field;
        void (*bind)(Binder& binder, void* field);
    };

    template <class Bind, class Field>
    static constexpr FieldEffect effect_of_bind(Bind Field::*) {
        return std::is_invocable_v<Bind Field::*, Field&, ReadBinder&>    ? FieldEffect::reads
               : std::is_invocable_v<Bind Field::*, Field&, LocalBinder&> ? FieldEffect::keeps_local_state
                                                                          : FieldEffect::writes;
    }
    template <auto... Members>
    static constexpr FieldEffect effect_of_members(Listed<Members...>) {
        return (std::max)({FieldEffect::reads, effect_of<MemberType<Members>>()...});
    }

    void bind_members(const char* names, std::initializer_list<Member> members);
};

/// Whether a field, a group or a bundle can change anything that another system sees.
template <class T>
inline constexpr bool may_write = Binder::effect_of<T>() == FieldEffect::writes;

/// The binder for a field that writes or not, depending on its template arguments.
template <bool Writes>
using BinderFor = std::conditional_t<Writes, Binder, ReadBinder>;

template <class T>
void bind_field(Binder& binder, void* field) {
    binder.inject(*static_cast<T*>(field));
}

/// The base of a field that needs only the world's address, and declares no state.
class StatelessField : public Injectable {
protected:
    friend class Binder;
    void bind(ReadBinder& binder) { world_ = &binder.world_without_state(); }

    WorldCore* world_ = nullptr;
};

} // namespace reprise::detail

// As `REPRISE_DETAIL_COMPILED_TYPE`, for the binding of one of the library's bundles.
#define REPRISE_DETAIL_COMPILED_FIELD(...)                                                                             \
    extern template void reprise::detail::bind_field<__VA_ARGS__>(reprise::detail::Binder&, void*)
