// 10,000 staggered weapons as graphs with history on, beside LuaJIT coroutines and hand-written C++, which keep none.
#include <lua.hpp>

#include <reprise/ecs.hpp>
#include <reprise/script.hpp>

#include "support/suite.hpp"

namespace {
using namespace reprise;

constexpr int weapons = 10'000;
constexpr int cycle = 6 * (5 + 10) + 60;
constexpr Ref<script::Graph> weapon_graph("weapon.graph.json");

struct Armoury {
    Entities entities;
    script::Scripts scripts;

    void initialize() const {
        for (int index = 0; index < weapons; ++index)
            scripts.set(scripts.start(entities.create(), weapon_graph), script::Variable<int>("Delay"), index % cycle);
    }
};
REPRISE_SYSTEM(Armoury, entities, scripts);

class GraphWeapons {
public:
    void run(int ticks) {
        while (ticks-- > 0)
            world_.step();
    }

    [[nodiscard]] std::int64_t total() const {
        const script::ReadScripts scripts(world_);
        std::int64_t sum = 0;
        for (std::uint32_t index = 0; index < weapons; ++index)
            sum += scripts.get(scripts.find({index, 1}, weapon_graph), script::Variable<std::int64_t>("Total"));
        return sum;
    }

private:
    static World create() {
        WorldOptions options{.history = 8};
        script::Graph::add_to(options.content, script::Files::in_folder(BENCH_FOLDER), "weapon.graph.json").value();
        return World::create(Schedule().add<Armoury, script::System>(), options).value();
    }

    World world_ = create();
};

class LuaWeapons {
public:
    explicit LuaWeapons(bool use_timers) {
        lua_State* lua = lua_.get();
        luaL_openlibs(lua);
        REPRISE_EXPECTS(luaL_loadfile(lua, BENCH_FOLDER "/weapons.lua") == 0, "weapons.lua must load");
        lua_pushinteger(lua, weapons);
        lua_pushinteger(lua, cycle);
        lua_pushboolean(lua, use_timers ? 1 : 0);
        lua_call(lua, 3, 1);
    }

    /// Gives the total.
    std::int64_t run(int ticks) {
        lua_State* lua = lua_.get();
        lua_pushvalue(lua, -1);
        lua_pushinteger(lua, ticks);
        lua_call(lua, 1, 1);
        const std::int64_t total = lua_tointeger(lua, -1);
        lua_pop(lua, 1);
        return total;
    }

private:
    std::unique_ptr<lua_State, void (*)(lua_State*)> lua_{luaL_newstate(), lua_close};
};

class NativeWeapons {
public:
    NativeWeapons() {
        for (int index = 0; index < weapons; ++index)
            all_.push_back({index % cycle + 5});
    }

    /// Gives the total.
    std::int64_t run(int ticks) {
        for (const int end = now_ + ticks; now_ < end; ++now_)
            for (Weapon& weapon : all_)
                if (weapon.due == now_)
                    advance(weapon);
        return total_;
    }

private:
    enum class Stage : std::uint8_t { aiming, recovering, reloading };
    struct Weapon {
        int due = 0;
        std::int16_t ammo = 6;
        Stage stage = Stage::aiming;
    };

    void advance(Weapon& weapon) {
        if (weapon.stage == Stage::aiming) {
            total_ += 10 + --weapon.ammo * 2;
            weapon = {now_ + 10, weapon.ammo, Stage::recovering};
        } else if (weapon.stage == Stage::reloading) {
            weapon = {now_ + 5};
        } else {
            weapon = weapon.ammo == 0 ? Weapon{now_ + 60, 0, Stage::reloading} : Weapon{now_ + 5, weapon.ammo};
        }
    }

    std::vector<Weapon> all_;
    std::int64_t total_ = 0;
    int now_ = 0;
};

} // namespace

int main(int argc, char** argv) {
    bench::Suite suite(argc, argv);
    GraphWeapons graphs;
    LuaWeapons polled(false);
    LuaWeapons timed(true);
    NativeWeapons native;
    for (const int ticks : {7, cycle, 2 * cycle + 31}) {
        graphs.run(ticks);
        const std::int64_t total = native.run(ticks);
        REPRISE_EXPECTS(total > 0 && graphs.total() == total && polled.run(ticks) == total && timed.run(ticks) == total,
                        "all four must reach the same total");
    }

    constexpr int ticks = 30;
    suite.add("graphs", [&] { graphs.run(ticks); });
    suite.add("LuaJIT, resumed every tick", [&] { benchmark::DoNotOptimize(polled.run(ticks)); });
    suite.add("LuaJIT, timer queue", [&] { benchmark::DoNotOptimize(timed.run(ticks)); });
    suite.add("C++", [&] { benchmark::DoNotOptimize(native.run(ticks)); });
    suite.measure();

    const double ours = suite.seconds("graphs");
    suite.figure("script_ns_per_weapon_tick", ours * 1e9 / ticks / weapons);
    suite.figure("luajit_ns_per_weapon_tick", suite.seconds("LuaJIT, resumed every tick") * 1e9 / ticks / weapons);
    suite.figure("speedup_vs_luajit", suite.seconds("LuaJIT, resumed every tick") / ours, "target: at least 5");
    suite.figure("speedup_vs_luajit_timer_queue", suite.seconds("LuaJIT, timer queue") / ours);
    suite.figure("script_speedup_vs_cpp", suite.seconds("C++") / ours);
    return suite.report();
}
