#include <gtest/gtest.h>

#include "model.hpp"

namespace property_test {
using namespace sandbox;

// Mostly living entities, but also stale handles and ones that this very tick may create.
Entity some_entity(RandomGenerator& random, const Model& model) {
    if (model.bodies.empty() || random.below(8) == 0)
        return {static_cast<std::uint32_t>(random.below(model.indices + 2)), random.between(0U, 3U)};
    return std::next(model.bodies.begin(), static_cast<std::ptrdiff_t>(random.below(model.bodies.size())))->first;
}

std::vector<Operation> some_operations(RandomGenerator& random, const Model& model) {
    std::vector<Operation> operations(random.below(TickInput::max_events + 1));
    for (Operation& operation : operations) {
        const bool wants_more = random.below(200) > model.bodies.size() + 170;
        const Verb verb = wants_more ? Verb::create : Verb(random.between(0, int(Verb::receive)));
        const int component = verb == Verb::create ? std::array{0, 1, 3, 13}[random.below(4)] : random.between(0, 3);
        operation = {verb, some_entity(random, model), some_entity(random, model), component, random.between(0, 999)};
    }
    return operations;
}

template <class T>
std::string describe_part(const World& world, Entity entity) {
    const T* part = world.find<T>(entity);
    return part != nullptr ? to_text(type_of<T>(), part) : world.entities().disabled<T>(entity) ? "off" : "-";
}

template <class T>
std::string describe_part(const Model::Body& body, int component) {
    const auto found = body.parts.find(component);
    if (found == body.parts.end() || !found->second.enabled)
        return found == body.parts.end() ? "-" : "off";
    T part;
    if constexpr (std::is_same_v<T, Gamma>)
        part.values.assign(found->second.values);
    else if constexpr (!std::is_same_v<T, Tag>)
        part.value = found->second.values[0];
    if constexpr (std::is_same_v<T, Beta>)
        part.small = 1;
    return to_text(type_of<T>(), &part);
}

void expect_same_entity(const World& world, Entity entity, const Model::Body& body) {
    SCOPED_TRACE(to_string(entity));
    EXPECT_EQ(describe_part<Alpha>(world, entity), describe_part<Alpha>(body, 0));
    EXPECT_EQ(describe_part<Beta>(world, entity), describe_part<Beta>(body, 1));
    EXPECT_EQ(describe_part<Gamma>(world, entity), describe_part<Gamma>(body, 2));
    EXPECT_EQ(describe_part<Tag>(world, entity), describe_part<Tag>(body, 3));
    const ReadEntities entities = world.entities();
    std::vector<Entity> children;
    for (const Entity child : entities.children(entity))
        children.push_back(child);
    EXPECT_EQ(children, body.children);
    EXPECT_EQ(entities.parent(entity), body.parent);
    EXPECT_EQ(entities.clock(entity), body.clock);
    EXPECT_EQ(entities.frozen(entity), body.frozen);
}

std::vector<Entity> order_of(const World& world) {
    std::vector<Entity> order;
    world.each<>([&](Entity entity) { order.push_back(entity); });
    return order;
}

void expect_same(const World& world, const Model& model) {
    std::vector<Entity> order;
    for (const auto& [signature, rows] : model.tables)
        order.insert(order.end(), rows.begin(), rows.end());
    ASSERT_EQ(order_of(world), order);
    for (const auto& [entity, body] : model.bodies)
        expect_same_entity(world, entity, body);
    std::map<int, int> tallies;
    for (const auto& [key, count] : world.resource<Tallies>().counts)
        tallies[key] = count;
    EXPECT_EQ(tallies, model.tallies);
}

/// A world that is rewound into other futures, with copies of it that were loaded from saves along the way.
class Timelines {
public:
    static constexpr Tick history = 8;

    explicit Timelines(std::uint64_t seed) : random_(seed) {}

    void advance() {
        operations.push_back(some_operations(random_, models.back()));
        models.push_back(models.back());
        models.back().step(operations.back());
        step(world, operations.back());
        for (World& copy : copies_)
            step(copy, operations.back());

        if (random_.below(6) == 0)
            rewind(random_.between(world.oldest_tick(), world.tick()));
        if (random_.below(12) == 0) {
            copies_.push_back(load(game(), save(game(), world), {.history = history}).value().world);
            if (copies_.size() > 3)
                copies_.pop_front();
        }
        // Not on every tick, so that changes pile up between checksums too.
        for (std::size_t index = 0; index < copies_.size() && random_.below(3) != 0; ++index) {
            ASSERT_EQ(copies_[index].checksum(), world.checksum());
            ++compared;
        }
        if (random_.below(4) == 0)
            expect_same(world, models.back());
    }

    World world = World::create(game().schedule, {.seed = 5, .history = history}).value();
    std::vector<std::vector<Operation>> operations;
    std::vector<Model> models{Model{}};
    int compared = 0;

private:
    void rewind(Tick tick) {
        ASSERT_TRUE(world.rewind(tick));
        operations.resize(static_cast<std::size_t>(tick));
        models.resize(operations.size() + 1);
        std::erase_if(copies_, [&](const World& copy) { return copy.oldest_tick() > tick; });
        for (World& copy : copies_)
            ASSERT_TRUE(copy.rewind(tick));
    }

    RandomGenerator random_;
    std::deque<World> copies_;
};

TEST(Rewinding, LeavesNoTraceOfDiscardedFutures) {
    const char* wanted = std::getenv("REPRISE_SEEDS");
    for (std::uint64_t seed = 0; seed < (wanted != nullptr ? std::stoul(wanted) : 12) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Timelines timelines(seed);
        for (int round = 0; round < 300 && !HasFailure(); ++round)
            timelines.advance();

        World straight = World::create(game().schedule, {.seed = 5}).value();
        for (const std::vector<Operation>& operations : timelines.operations)
            step(straight, operations);
        expect_same(straight, timelines.models.back());
        EXPECT_EQ(order_of(timelines.world), order_of(straight));
        EXPECT_EQ(timelines.world.checksum(), straight.checksum());
        EXPECT_EQ(timelines.world.digest(), straight.digest());
        EXPECT_EQ(timelines.world.clone().checksum(), straight.checksum());
        EXPECT_GT(timelines.compared, 50);
        EXPECT_GT(timelines.models.back().indices, 15U);
    }
}

TEST(Hashes, ChecksumDigestAndDifferenceAgreeOnWhatDiffers) {
    Timelines timelines(99);
    RandomGenerator random(1);
    std::array<int, 2> outcomes{};
    for (int round = 0; round < 400; ++round) {
        timelines.advance();
        World idle = timelines.world.clone();
        World busy = timelines.world.clone();
        std::vector<Operation> operations = some_operations(random, timelines.models.back());
        operations.resize(std::min<std::size_t>(operations.size(), 2));
        step(idle, {});
        step(busy, operations);
        const bool differs = idle.digest() != busy.digest();
        ASSERT_EQ(idle.checksum() != busy.checksum(), differs);
        ASSERT_EQ(first_difference(idle, busy).has_value(), differs);
        ++outcomes[differs ? 1 : 0];
    }
    EXPECT_GT(std::min(outcomes[0], outcomes[1]), 40);
}

} // namespace property_test
