#include "netplay/frames.hpp"

#include <algorithm>

#include "core/internal/reflect.hpp"
#include "core/internal/validity.hpp"

namespace reprise::netplay::detail {
namespace {

constexpr std::uint64_t run_is_connected = 1;
constexpr std::uint64_t run_has_events = 2;
constexpr int run_flag_bits = 2;

struct alignas(16) InputBuffer {
    std::array<std::byte, TickInput::max_bytes> bytes{};
};

void find_choices(const Type& type, std::size_t offset, std::vector<Layout::Part>& choices) {
    if (type.kind == Kind::boolean || is_ranged(type) || (type.kind == Kind::enumeration && !type.enumerators.empty()))
        choices.push_back({offset, &type});
    for (const Field& field : type.fields)
        find_choices(*field.type, offset + field.offset, choices);
    for (std::size_t index = 0; index < type.length; ++index)
        find_choices(*type.element, offset + index * type.element->size, choices);
}

/// What is sent in place of a value that its type does not allow; nothing for any other.
std::optional<std::int64_t> replacement_of(const Layout::Part& choice, const InputBuffer& value) {
    const Type& type = *choice.type;
    const void* at = &value.bytes[choice.offset];
    if (is_possible_number(type, at))
        return {};
    if (type.kind == Kind::enumeration)
        return type.enumerators.front().value;
    const auto [least, most] = integer_range(type);
    return type.kind == Kind::boolean ? 0 : std::clamp(static_cast<std::int64_t>(load_integer(type, at)), least, most);
}

} // namespace

FrameCodec::Shape::Shape(const Type* described) : type(described) {
    if (type == nullptr)
        return;
    for (std::size_t offset = 0; offset < type->size; ++offset)
        if (type->layout.mask[offset] != std::byte{0})
            offsets.push_back(offset);
    find_choices(*type, 0, choices);
}

void FrameCodec::Shape::append(const void* value, std::string& bytes) const {
    InputBuffer copy;
    std::memcpy(copy.bytes.data(), value, type != nullptr ? type->size : 0);
    for (const Layout::Part& choice : choices)
        if (const std::optional<std::int64_t> replacement = replacement_of(choice, copy))
            std::memcpy(&copy.bytes[choice.offset], &*replacement, choice.type->size);
    for (const std::size_t offset : offsets)
        bytes.push_back(static_cast<char>(copy.bytes[offset]));
}

void FrameCodec::Shape::scatter(std::string_view bytes, void* value) const {
    for (std::size_t index = 0; index < offsets.size(); ++index)
        static_cast<char*>(value)[offsets[index]] = bytes[index];
}

bool FrameCodec::Shape::allows(std::string_view bytes) const {
    InputBuffer value;
    scatter(bytes, value.bytes.data());
    return std::none_of(choices.begin(), choices.end(),
                        [&](const Layout::Part& each) { return replacement_of(each, value).has_value(); });
}

FrameCodec::FrameCodec(const TickInput& blank) : held_(blank.format().held) {
    for (const Type* event : blank.format().events)
        events_.emplace_back(event);
    for (const bool connected : {false, true}) {
        ByteWriter frame;
        pack(blank, 0, connected, frame);
        blanks_[connected ? 1 : 0] = frame.bytes;
    }
}

void FrameCodec::pack(const TickInput& input, int player, bool connected, ByteWriter& frame) const {
    frame.bytes.assign(1, static_cast<char>(connected));
    held_.append(input.held_data(player), frame.bytes);
    for (const TickInput::Event& event : input.events()) {
        for (std::size_t index = 0; index < events_.size() && event.player == player; ++index) {
            if (events_[index].type == event.type) {
                frame.number(index);
                events_[index].append(event.payload.data(), frame.bytes);
            }
        }
    }
}

void FrameCodec::unpack(std::string_view frame, int player, TickInput& input) const {
    input.set_connected(player, frame[0] != 0);
    held_.scatter(frame.substr(1), input.held_data(player));
    for (ByteReader in(frame.substr(1 + held_.offsets.size())); !in.rest().empty();) {
        const Shape& shape = events_[static_cast<std::size_t>(in.number())];
        InputBuffer event;
        shape.scatter(in.take(shape.offsets.size()), event.bytes.data());
        REPRISE_EXPECTS(input.add_event(player, *shape.type, event.bytes.data()), "a frame has too many events");
    }
}

// A run starts with one number that holds the repeats and two flags. The held state follows in groups of eight bytes,
// each as a mask of the bytes that changed and then those bytes. The events, if any, come last and are not repeated.
void FrameCodec::write_run(ByteWriter& out, std::string_view previous, std::string_view frame,
                           std::uint64_t repeats) const {
    const std::size_t end = 1 + held_.offsets.size();
    out.number(repeats << run_flag_bits | (frame.size() > end ? run_has_events : 0) |
               (frame[0] != 0 ? run_is_connected : 0));
    for (std::size_t group = 1; group < end; group += 8) {
        const std::size_t mask_at = out.bytes.size();
        out.bytes.push_back(0);
        for (std::size_t at = group; at < std::min(group + 8, end); ++at) {
            if (frame[at] != previous[at]) {
                out.bytes[mask_at] = static_cast<char>(out.bytes[mask_at] | 1 << (at - group));
                out.bytes.push_back(frame[at]);
            }
        }
    }
    if (frame.size() > end)
        out.text(frame.substr(end));
}

bool FrameCodec::allows_events(std::string_view bytes) const {
    ByteReader in(bytes);
    for (std::size_t count = 0; count < TickInput::max_events && !in.rest().empty(); ++count) {
        const auto index = static_cast<std::size_t>(in.number_below(events_.size()));
        const std::string_view event = in.ok() ? in.take(events_[index].offsets.size()) : std::string_view();
        if (!in.ok() || !events_[index].allows(event))
            return false;
    }
    return in.rest().empty();
}

std::uint64_t FrameCodec::read_run(ByteReader& in, std::string& frame) const {
    const auto next_byte = [&] { return in.take(1).empty() ? '\0' : *(in.rest().data() - 1); };
    const std::size_t end = 1 + held_.offsets.size();
    const std::uint64_t head = in.number();
    frame.resize(end);
    frame[0] = static_cast<char>(head & run_is_connected);
    for (std::size_t group = 1; group < end; group += 8) {
        const auto mask = static_cast<unsigned char>(next_byte());
        for (std::size_t at = group; at < std::min(group + 8, end); ++at)
            if ((mask >> (at - group) & 1) != 0)
                frame[at] = next_byte();
    }
    const std::string_view events = (head & run_has_events) != 0 ? in.text() : std::string_view();
    // The bound keeps a frame that is relayed within one packet, however its numbers were spelled.
    constexpr std::size_t most_event_bytes = TickInput::max_events * (TickInput::max_bytes + 2);
    if (!held_.allows(std::string_view(frame).substr(1)) || events.size() > most_event_bytes || !allows_events(events))
        in.refuse("the input holds an impossible value");
    frame += events;
    return head >> run_flag_bits;
}

} // namespace reprise::netplay::detail
