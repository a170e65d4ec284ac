#pragma once

#include <reprise/core/content.hpp>
#include <reprise/ecs/detail/storage.hpp>

namespace reprise {

namespace detail {

/// The base of every type that a system may have as a field.
struct Injectable {};

template <class T>
concept Bundle = requires {
    reprise_bundle(Tag<T>{});
};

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

/// Connects one system's fields to one world, which learns from that which types exist and who may touch them.
class Binder {
public:
    Binder(WorldCore& world, std::size_t system);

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

    /// For a field that may do anything with it, so that its system overlaps with no other.
    WorldCore& world();
    /// For a field that only reads input, emits cues or reports faults, or declares all else that it does.
    [[nodiscard]] WorldCore& world_without_state() const { return *world_; }
    /// For a field that asks about entities, or requests changes to them.
    WorldCore& entities(Access access);
    WorldCore& parallel_loop();
    [[nodiscard]] const Now& now() const;
    [[nodiscard]] const Content& content() const;

    Component& component(const Type& type, Access access);
    const Query& query(std::vector<Query::Clause> clauses);
    Column& resource(const Type& type, Access access);
    /// State of the field that is being bound.
    Column& local(const Type& type);
    Column& random();
    const Column& setup(const Type& type);
    void* scratch(const ScratchType& type, Access access = Access::write);
    /// For a field that emits the message.
    Channel& channel(const Type& message);
    void reaction(const Type& message, Callback<void(void* system, const void* message)> react);
    /// `push` says whether there was room.
    Column& queue(const Type& message, const Type& queue, Callback<bool(void* queue, const void* message)> push);
    void held_input(const Type& type);
    void event(const Type& type);
    /// Refuses the schedule unless `holds`.
    void demand(bool holds, std::string_view otherwise);

private:
    struct Member {
        void* field;
        void (*bind)(Binder& binder, void* field);
    };

    void bind_members(const char* names, std::initializer_list<Member> members);
    void declare(const void* data, const std::string& name, Access access);
    Channel& find_channel(const Type& message);

    WorldCore* world_;
    std::size_t system_;
    std::string path_; ///< Such as `Killer.living`.
};

template <class T>
void bind_field(Binder& binder, void* field) {
    binder.inject(*static_cast<T*>(field));
}

} // namespace detail
} // namespace reprise

// As `REPRISE_DETAIL_COMPILED_TYPE`, for the binding of one of the library's bundles.
#define REPRISE_DETAIL_COMPILED_FIELD(...)                                                                             \
    extern template void reprise::detail::bind_field<__VA_ARGS__>(reprise::detail::Binder&, void*)
