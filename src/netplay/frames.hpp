#pragma once

#include <reprise/ecs/tick_input.hpp>

#include "core/internal/bytes.hpp"

namespace reprise::netplay::detail {

using namespace reprise::detail;

/// A frame is one player's input for one tick, as bytes that are equal if the input is: whether the player is
/// connected, the held state without its padding, and then each event's type and bytes.
class FrameCodec {
public:
    explicit FrameCodec(const TickInput& blank);

    /// Default held state and no events.
    [[nodiscard]] const std::string& blank(bool connected) const { return blanks_[connected ? 1 : 0]; }
    [[nodiscard]] std::string_view without_events(std::string_view frame) const {
        return frame.substr(0, 1 + held_.offsets.size());
    }

    /// An invalid bool or enumeration is sent as its first value, and a `Ranged` as the nearest that is in range.
    void pack(const TickInput& input, int player, bool connected, ByteWriter& frame) const;
    /// Sets the player's held state and adds their events. Precondition: the frame is valid.
    void unpack(std::string_view frame, int player, TickInput& input) const;

    /// Writes `frame` as its difference from `previous`, to be followed by `repeats` frames that hold the same.
    void write_run(ByteWriter& out, std::string_view previous, std::string_view frame, std::uint64_t repeats) const;
    /// Changes `frame` to the next run's first, and gives the number of repeats. Refuses whatever `pack` cannot make.
    [[nodiscard]] std::uint64_t read_run(ByteReader& in, std::string& frame) const;

private:
    /// Which bytes of a type carry meaning, and which of its parts allow only certain values (its `choices`).
    struct Shape {
        const Type* type = nullptr;
        std::vector<std::size_t> offsets;
        std::vector<Layout::Part> choices;

        explicit Shape(const Type* described);
        void append(const void* value, std::string& bytes) const;
        void scatter(std::string_view bytes, void* value) const;
        [[nodiscard]] bool allows(std::string_view bytes) const;
    };

    [[nodiscard]] bool allows_events(std::string_view bytes) const;

    Shape held_;
    std::vector<Shape> events_;
    std::array<std::string, 2> blanks_;
};

} // namespace reprise::netplay::detail
