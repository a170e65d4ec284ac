#pragma once

#include <gmock/gmock.h>

#include <reprise/fsm.hpp>

#include "fsm/test_match.hpp"

// Machines on their own that write down what they do.
namespace reprise::logged {

using test_support::error_of;
using testing::ElementsAre;
using testing::HasSubstr;

struct Ping {
    int strength = 0;
};
REPRISE_FIELDS(Ping, strength);
struct Pong {};
REPRISE_FIELDS(Pong);

struct Log {
    using Events = Messages<Ping, Pong>;
    std::string text;

    void add(std::string_view word) { text.append(text.empty() ? "" : " ").append(word); }
};
using Self = fsm::Self<Log>;

/// Writes `+` for enter, `-` for exit, `(` for suspend, `)` for resume and `.` for update, after its letter.
struct Loud {
    char letter = '?';
    int updates = 0;

    void say(Self self, char what) const { self->add(std::string{letter, what}); }
    void enter(Self self) const { say(self, '+'); }
    void exit(Self self) const { say(self, '-'); }
    void suspend(Self self) const { say(self, '('); }
    void resume(Self self) const { say(self, ')'); }
    void update(Self self) {
        ++updates;
        say(self, '.');
    }
};
REPRISE_FIELDS(Loud, letter, updates);

/// An action or transition function that writes a word.
inline auto say(const char* word) {
    return [word](Self self) { self->add(word); };
}

/// A machine that follows the set named "main".
struct Rig {
    explicit Rig(const Content& all) : content(all), machine(all, Ref<fsm::InstructionSet>("main"), log) {}

    /// What was written since the last call.
    std::string taken() { return std::exchange(log.text, {}); }
    std::string act(int ticks = 1) {
        for (int done = 0; done < ticks; ++done)
            machine.act();
        return taken();
    }
    std::string transit(std::string_view state) {
        machine.transit(state);
        return taken();
    }

    Content content;
    Log log;
    fsm::Standalone<Log> machine;
};

inline Content as_main(const fsm::Builder<Self>& states, Content content = {}) {
    must(states.add_to(content, "main"));
    return content;
}

} // namespace reprise::logged
