#pragma once

#include <optional>

#include <reprise/ecs/detail/binder.hpp>
#include <reprise/ecs/detail/queue.hpp>

namespace reprise {

/// The messages that a system with more than one `react` handles: `using Reactions = Messages<Created, Died>;`.
template <class... M>
struct Messages {};

/// A built-in message: the entity now has the components that it was created with.
struct Created {
    Entity entity;
    static std::string reprise_name() { return "reprise.Created"; }
};
REPRISE_FIELDS(Created, entity);

/// A built-in message: the entity is about to be destroyed. A reaction can still read its components and its parent.
struct Destroyed {
    Entity entity;
    static std::string reprise_name() { return "reprise.Destroyed"; }
};
REPRISE_FIELDS(Destroyed, entity);

/// A built-in message: the entity has just got a `T`, by `create` or `add`.
template <class T>
struct Added {
    Entity entity;
    static std::string reprise_name() { return detail::template_name("reprise.Added", type_of<T>().name); }
    friend REPRISE_FIELDS(Added, entity);
};

/// A built-in message: the entity is about to lose its `T`, by `remove` or `destroy`. A reaction can still read it.
template <class T>
struct Removed {
    Entity entity;
    static std::string reprise_name() { return detail::template_name("reprise.Removed", type_of<T>().name); }
    friend REPRISE_FIELDS(Removed, entity);
};

namespace detail {

void emit(Channel& channel, const void* message);

/// Listening for `Added<T>` or `Removed<T>` declares the component `T`.
template <class M>
void declare_subject(ReadBinder&, Tag<M>) {}
template <class T>
void declare_subject(ReadBinder& binder, Tag<Added<T>>) {
    binder.read_component(world_type_of<T>());
}
template <class T>
void declare_subject(ReadBinder& binder, Tag<Removed<T>>) {
    declare_subject(binder, Tag<Added<T>>{});
}

} // namespace detail

/// A system's field: sends messages of type `M`.
template <class M>
class Emitter : public detail::Injectable {
public:
    /// What it sends.
    using Message = M;

    /// Queues a copy for every `Receiver<M>`, then calls every `react(const M&)`, in the schedule's order.
    void emit(const M& message) const { detail::emit(*channel_, &message); }

private:
    friend class detail::Binder;
    void bind(detail::Binder& binder) { channel_ = &binder.channel(type_of<M>()); }

    detail::Channel* channel_ = nullptr;
};

namespace detail {

/// What a receiver keeps of an `M`. A message that needs a stored form only while it waits names another type, which
/// converts to it and from it.
template <class M>
struct Waiting {
    using type = M;
};
template <class M>
requires requires {
    typename M::WhileInReceiver;
}
struct Waiting<M> {
    using type = typename M::WhileInReceiver;
};

} // namespace detail

/// A system's field: its own queue, in the world, of every `M` that was emitted. A message waits until it is popped.
template <class M>
class Receiver : public detail::Injectable {
    using Queue = detail::Queue<typename detail::Waiting<M>::type>;

public:
    /// When this many messages wait, a further message is dropped, and that is a fault.
    static constexpr std::size_t capacity = std::size_t{1} << 20;

    /// How many messages wait.
    [[nodiscard]] std::size_t size() const { return cell_->rows<Queue>()->size(); }
    [[nodiscard]] bool empty() const { return size() == 0; }

    /// Takes the oldest message, if there is one.
    [[nodiscard]] std::optional<M> pop() const {
        if (empty())
            return {};
        Queue& queue = *cell_->write_all<Queue>();
        const M& oldest = *queue.data();
        std::optional<M> message(oldest);
        queue.pop_front();
        return message;
    }

    /// Drops all waiting messages.
    void clear() const {
        if (!empty())
            cell_->write_all<Queue>()->clear();
    }

private:
    friend class detail::Binder;
    void bind(detail::LocalBinder& binder) {
        detail::declare_subject(binder, detail::Tag<M>{});
        cell_ = &binder.queue(type_of<M>(), detail::world_type_of<Queue>(), [](void* at, const void* message) {
            Queue& queue = *static_cast<Queue*>(at);
            if (queue.size() >= capacity)
                return false;
            queue.push_back(*static_cast<const M*>(message));
            return true;
        });
    }

    detail::Column* cell_ = nullptr;
};

} // namespace reprise
