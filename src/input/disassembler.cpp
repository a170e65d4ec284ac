#include "input/common.hpp"
#include "input/program.hpp"

namespace reprise::input {
namespace {

std::string instruction_text(const detail::Program& program, std::size_t address) {
    using detail::format;
    using detail::Op;
    const detail::Instruction& instruction = program.bytecode.instructions[address];
    const auto names = [&](detail::Signals signals) { return detail::signal_names(signals, program.source.buttons); };
    switch (instruction.op) {
    case Op::press: return "press " + names(instruction.signals);
    case Op::release: return "release " + names(instruction.signals);
    case Op::hold: return "hold " + names(instruction.signals);
    case Op::charged:
        return format("charged {} for {}", names(program.bytecode.timers[instruction.operand]), instruction.ticks);
    case Op::chord: return format("chord of {} within {}", instruction.operand, instruction.ticks);
    case Op::member: return "member " + names(instruction.signals);
    case Op::negate: return "not";
    case Op::skip_if_false: return format("if false go to {}", address + 1 + instruction.operand);
    case Op::skip_if_true: return format("if true go to {}", address + 1 + instruction.operand);
    case Op::end: break;
    }
    return "end";
}

std::string node_text(const detail::Program& program, std::size_t index) {
    const detail::Node& node = program.nodes[index];
    std::string text = detail::format("code {}", node.address);
    if (node.parent_slot != detail::no_slot)
        text += detail::format(", {}within {} of step {}", node.strict ? "strictly " : "", node.window,
                               program.slots[node.parent_slot]);
    if (program.entries[node.entry].clock == index)
        text += ", starts the time of " + json_quote(program.source.commands[node.entry].name);
    if (node.slot != detail::no_slot)
        return text;
    text += ", fires " + json_quote(program.source.commands[node.entry].name);
    const auto& paths = program.entries[node.entry].paths;
    if (paths[0].back() != paths[1].back())
        text += paths[0].back() == index ? " facing right" : " facing left";
    return text;
}

} // namespace

std::string CommandList::disassemble() const {
    std::string text = "code\n";
    for (std::size_t address = 0; address < program_->bytecode.instructions.size(); ++address)
        text += detail::format("{:5}  {}\n", address, instruction_text(*program_, address));
    text += "steps\n";
    for (std::size_t index = 0; index < program_->nodes.size(); ++index)
        text += detail::format("{:5}  {}\n", index, node_text(*program_, index));
    return text;
}

} // namespace reprise::input
