#pragma once

#include <reprise/harness/program.hpp>

namespace reprise::harness::detail {

using namespace reprise::detail;

enum class Command : std::uint8_t { play, synctest, verify, diff };

struct Arguments {
    Command command = Command::play;
    std::vector<std::string> players; ///< Empty where none was given.
    std::optional<Tick> ticks;
    std::optional<std::uint64_t> seed;
    std::vector<std::string> assignments;
    std::string content;
    std::string record;
    std::string save;
    std::string load;
    std::string first_file;
    std::string second_file;
    Tick depth = 8;
    bool headless = false;
    bool json = false;
    bool accept_other_content = false;
};

/// The arguments; or, once help or a usage error has been printed, the exit status.
[[nodiscard]] std::variant<Arguments, int> parse_arguments(const Program& program, int argc, const char* const* argv);

} // namespace reprise::harness::detail
