// planted GAME ARGUMENTS... runs one of many small games that are wrong on purpose. CMakeLists.txt says what finds
// each.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <map>
#include <numeric>
#include <random>
#include <thread>
#include <unordered_set>
#include <utility>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <reprise/core/exact.hpp>
#include <reprise/harness.hpp>

namespace planted {
using namespace reprise;

enum class Stance : std::uint8_t { standing, crouching };
REPRISE_ENUM(Stance, standing, crouching);

struct Combo {
    Entity by;
    int hits;
};
REPRISE_FIELDS(Combo, by, hits);

struct Bare {
    bool airborne;
    Stance stance;
    float speed;
    std::uint8_t lives;
    std::array<std::int64_t, 2> splits;
};
REPRISE_FIELDS(Bare, airborne, stance, speed, lives, splits);

struct Built {
    Built() {} // NOLINT(modernize-use-equals-default): that would zero the members.
    std::array<int, 64> slots;
};
REPRISE_FIELDS(Built, slots);

struct Lossy {
    int kept = 0;
    int lost = 0;

    [[nodiscard]] int to_stored(const Content&) const { return kept; }
    static Result<Lossy> from_stored(int stored, const Content&) { return Lossy{stored}; }
};
REPRISE_FIELDS(Lossy, kept, lost);

struct Score {
    std::int64_t points = 0;
    double height = 0;
    long wide = 0;
    std::uint32_t mask = 0xaaaaaaaa; ///< It looks like a filler, but has an initialiser.
    Vector<Combo> combos;
    Lossy lossy;
};
REPRISE_FIELDS(Score, points, height, wide, mask, combos, lossy);

struct Rules {
    int limit = 0;
};
REPRISE_FIELDS(Rules, limit);

// All games share one system, since each further one would be slow to compile.
struct Play;
using Step = void (*)(Play& play);
Step step = nullptr;
unsigned first_hits = 1;
bool has_started_match = false;

struct Play {
    CurrentTick tick;
    Entities entities;
    Random random;
    WriteResource<Score> score;
    ReadResource<Rules> rules;
    Group<Entity, Read<Combo>> combos;

    void initialize() {
        has_started_match = true;
        entities.create(Combo{{}, static_cast<int>(first_hits)});
        entities.create(Combo{{}, 2});
    }
    void run() { step(*this); }
};
REPRISE_SYSTEM(Play, tick, entities, random, score, rules, combos);

int shared_between_systems = 0;

struct Give {
    void run() { shared_between_systems = 1; }
};
REPRISE_SYSTEM(Give);

struct Take {
    Local<int> taken;
    void run() { *taken = std::exchange(shared_between_systems, 0); }
};
REPRISE_SYSTEM(Take, taken);

/// Stands for threads whose last job happens to run first.
struct Backwards final : Executor {
    void run(std::size_t count, Job job, void* context) override {
        while (count-- > 0)
            job(context, count);
    }
};

/// Leaves the same numbers on the stack in every world.
int soil_stack(int base) {
    std::array<volatile int, 64> scratch;
    for (volatile int& number : scratch)
        number = base;
    return scratch[0];
}

void start_combo(Play& play) {
    Combo combo;
    play.entities.create(combo);
}

template <int Forgotten>
void create_bare(Play& play) {
    Bare bare;
    if constexpr (Forgotten != 0)
        bare.airborne = true;
    if constexpr (Forgotten != 1)
        bare.stance = Stance::crouching;
    if constexpr (Forgotten != 2)
        bare.speed = 1;
    if constexpr (Forgotten != 3)
        bare.lives = *play.tick % 2 == 0 ? 0xfe : 0xaa;
    bare.splits[0] = 0;
    if constexpr (Forgotten != 4)
        bare.splits[1] = 0;
    play.entities.create(std::as_const(bare));
}

#ifdef __clang__
[[clang::no_sanitize("undefined")]]
#endif
int doubled(int number) {
    return number * 2;
}

int own_argument = 0;
int own_flag = 0;
int from_content = 0;
const double sine_table[] = {0, std::sin(own_argument + 1.0)}; // NOLINT(modernize-avoid-c-arrays)

const std::map<std::string_view, Step> games{
    {"sound",
     [](Play& play) {
         create_bare<-1>(play);
         play.score->height += exact::sin(*play.tick * 0.1);
         play.score->points += own_argument + own_flag + from_content;
     }},
    {"changes_folder", [](Play&) {}},
    {"adds_arguments", [](Play& play) { play.score->points += own_flag; }},
    {"other_set_up", [](Play&) {}},
    {"single_instance", [](Play&) {}},
    {"interrupted",
     [](Play&) {
         if (has_started_match)
             return;
         // This is a fresh process. If it outlives the signal, it leaves a file behind.
         kill(getppid(), SIGTERM);
         std::this_thread::sleep_for(std::chrono::seconds(20));
         std::ofstream(std::filesystem::temp_directory_path() / "survivor").put('!');
         std::_Exit(0);
     }},
    {"static_counter",
     [](Play& play) {
         static int count = 0;
         play.score->points = ++count;
     }},
    {"static_from_set_up", [](Play& play) { play.score->points = has_started_match ? 1 : 0; }},
    {"static_seed", [](Play&) {}},
    {"static_that_crashes",
     [](Play&) {
         if (!has_started_match)
             std::raise(SIGTERM);
     }},
    {"static_cache",
     [](Play& play) {
         if (*play.tick < 10)
             return;
         static const Tick first_seen = *play.tick;
         play.score->points = *play.tick < 60 ? 0 : first_seen;
     }},
    {"static_set_late",
     [](Play& play) {
         if (*play.tick < 50)
             return;
         static const Tick first_seen = *play.tick;
         play.score->points = first_seen;
     }},
    {"static_from_last_match",
     [](Play& play) {
         static const std::size_t fighters = play.entities.count();
         play.score->points = static_cast<std::int64_t>(fighters);
     }},
    {"fine_clock",
     [](Play& play) {
         const auto start = std::chrono::steady_clock::now();
         while (std::chrono::steady_clock::now() == start) {
         }
         play.score->points = start.time_since_epoch().count();
     }},
    {"time", [](Play& play) { play.score->points = std::time(nullptr); }},
    {"coarse_clock",
     [](Play& play) {
         play.score->points = std::chrono::system_clock::now().time_since_epoch() / std::chrono::years(100);
     }},
    {"address_key",
     [](Play& play) {
         play.score->points = static_cast<std::int64_t>(reinterpret_cast<std::uintptr_t>(&*play.rules));
     }},
    {"address_order",
     [](Play& play) {
         std::map<const Combo*, Entity> sorted;
         for (auto [entity, combo] : play.combos)
             sorted[&combo] = entity;
         play.score->points = sorted.begin()->second.index;
     }},
    {"unordered",
     [](Play& play) {
         play.score->points = *std::unordered_set{*play.tick, 1000, 2000}.begin();
     }},
    {"sort_ties",
     [](Play& play) {
         std::array<int, 40> numbers{};
         std::iota(numbers.begin(), numbers.end(), *play.tick);
         std::sort(numbers.begin(), numbers.end(), [](int a, int b) { return a % 2 < b % 2; });
         play.score->points = numbers[0];
     }},
    {"rand", [](Play& play) { play.score->points = std::rand(); }},
    {"distribution",
     [](Play& play) {
         std::minstd_rand engine(static_cast<std::uint32_t>(*play.tick));
         play.score->points = std::uniform_int_distribution(1, 6)(engine);
     }},
    {"two_draws", [](Play& play) { play.score->points = play.random->between(0, 9) - play.random->between(0, 9); }},
    {"side_effect", [](Play&) { std::fputs("beep ", stdout); }},
    {"kept_pointer",
     [](Play& play) {
         static Score* kept = nullptr;
         if (*play.tick == 10)
             kept = &*play.score;
         if (*play.tick == 11)
             ++kept->points;
     }},
    {"const_cast", [](Play& play) { ++const_cast<Rules&>(*play.rules).limit; }},
    {"lossy_save", [](Play& play) { ++play.score->lossy.lost; }},
    {"race", [](Play&) {}},
    {"hidden_sharing", [](Play&) {}},
    {"long", [](Play& play) { play.score->wide = static_cast<long>(std::int64_t{*play.tick} << 40); }},
    {"signed_overflow", [](Play& play) { play.score->points = doubled(2'000'000'000 + *play.tick); }},
    {"fixed_overflow", [](Play& play) { play.score->points = (Fixed(*play.tick) * 100'000'000).raw(); }},
    {"long_double", [](Play& play) { play.score->height = static_cast<double>(*play.tick / 3.0L); }},
    {"sine", [](Play& play) { play.score->height = std::sin(*play.tick * 0.1); }},
    {"sine_and_cosine",
     [](Play& play) { play.score->height = std::sin(*play.tick * 0.1) / std::cos(*play.tick * 0.1); }},
    {"float_power", [](Play& play) { play.score->height = std::pow(0.9F, static_cast<float>(*play.tick) / 3); }},
    {"sine_table", [](Play& play) { play.score->height = sine_table[*play.tick % 2]; }},
    {"sine_on_own_thread",
     [](Play& play) {
         double height = *play.tick;
         if (*play.tick == 5)
             std::thread([&] { height = std::sin(height); }).join();
         play.score->height = height;
     }},
    {"unset_int",
     [](Play& play) {
         if (*play.tick == 5 && soil_stack(1234) != 0)
             start_combo(play);
     }},
    {"unset_added",
     [](Play& play) {
         Combo combo;
         play.entities.add(play.entities.create(), combo);
     }},
    {"unset_bool", create_bare<0>},
    {"unset_enum", create_bare<1>},
    {"unset_float", create_bare<2>},
    {"unset_byte", create_bare<3>},
    {"unset_element", create_bare<4>},
    {"unset_in_list",
     [](Play& play) {
         Combo combo;
         play.score->combos.push_back({});
         play.score->combos.push_back(combo);
     }},
    {"unset_on_one_path",
     [](Play& play) {
         Combo combo;
         if (*play.tick < 2)
             combo.hits = 3;
         play.entities.create(combo);
     }},
    {"unset_operand",
     [](Play& play) {
         Combo combo;
         ++combo.hits;
         play.entities.create(std::as_const(combo));
     }},
    {"unset_by_constructor", [](Play& play) { play.entities.create(Built()); }},
};

} // namespace planted

int main(int argc, char** argv) {
    using namespace planted;
    const std::string_view name = argv[1];
    step = games.at(name);
    own_argument = static_cast<int>(name.size());
    Schedule schedule = Schedule().add<Play>().declare<Bare>().declare<Built>();
    if (name == "static_seed")
        first_hits = std::random_device()();
    if (name == "other_set_up")
        first_hits = 5;
    if (name == "race")
        schedule.add(Schedule::parallel().add<Give, Take>()).run_on(std::make_shared<Backwards>());
    if (name == "hidden_sharing")
        schedule.add<Give, Take>();
    harness::Program program{.game = {"planted", schedule}, .options = {{"--bonus", "Points for a tick", &own_flag}}};
    program.load_content = [](const std::string& folder) -> Result<Content> {
        from_content = static_cast<int>(folder.size());
        return Content();
    };
    const std::filesystem::path own_folder = std::filesystem::temp_directory_path();
    if (name == "changes_folder")
        std::filesystem::current_path(own_folder.filename());
    if (name == "single_instance" && flock(open(own_folder.c_str(), O_RDONLY), LOCK_EX | LOCK_NB) != 0) {
        std::fputs("already running\n", stderr);
        return 3;
    }
    std::vector<const char*> words(argv + 1, argv + argc);
    if (name == "adds_arguments")
        words.push_back("--bonus=2");
    return harness::run(program, static_cast<int>(words.size()), words.data());
}
