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

/// Connects one system's fields to one world, which learns from that which types exist and who may write them.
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
    void inject_members(Owner& owner, Listed<Members...> listed) {
        const std::vector<std::string> names = split_names(listed.item_names);
        const std::string outer = path_;
        [[maybe_unused]] std::size_t index = 0;
        ((path_ = outer + "." + names[index++], inject(owner.*Members)), ...);
        path_ = outer;
    }

    [[nodiscard]] WorldCore& world() const { return *world_; }
    [[nodiscard]] const Now& now() const;
    [[nodiscard]] const Content& content() const;

    Component& component(const Type& type, Access access);
    const Query& query(std::vector<Query::Clause> clauses);
    Column& resource(const Type& type, Access access);
    /// State of the field that is being bound.
    Column& local(const Type& type);
    Column& random();
    const Column& setup(const Type& type);
    void* scratch(const ScratchType& type);
    Channel& channel(const Type& message);
    void reaction(const Type& message, Callback<void(void* system, const void* message)> react);
    /// `push` says whether there was room.
    Column& queue(const Type& message, const Type& queue, Callback<bool(void* queue, const void* message)> push);
    void held_input(const Type& type);
    void event(const Type& type);
    /// Refuses the schedule unless `holds`.
    void require(bool holds, std::string_view otherwise);

private:
    void declare(const Type& type, Access access);

    WorldCore* world_;
    std::size_t system_;
    std::string path_; ///< Such as `Killer.living`.
};

} // namespace detail
} // namespace reprise
