#include <reprise/core/math.hpp>

#include "script/run.hpp"

namespace reprise::script::detail {
namespace {

Fixed fixed_in(const Datum& datum) {
    return from_datum<Fixed>(datum);
}

Vec3 vector_in(const Datum& datum) {
    return from_datum<Vec3>(datum);
}

std::int64_t whole_part(Fixed number) {
    return number.raw() >> Fixed::fraction_bits;
}

/// The standard functions that need nothing but their arguments.
Datum calculate(const Op& op, const Datum* given) {
    const Datum& first = given[0];
    const bool is_flat = op.value != 0;
    switch (op.operation) {
    case Operation::min: return to_datum(std::min(first.x, given[1].x));
    case Operation::max: return to_datum(std::max(first.x, given[1].x));
    case Operation::abs: return to_datum(abs(fixed_in(first)));
    case Operation::clamp: return to_datum(std::min(std::max(first.x, given[1].x), given[2].x));
    case Operation::lerp: return to_datum(lerp(vector_in(first), vector_in(given[1]), fixed_in(given[2])));
    case Operation::floor: return to_datum(whole_part(fixed_in(first)));
    case Operation::round: return to_datum(whole_part(round(fixed_in(first))));
    case Operation::sqrt: return to_datum(sqrt(fixed_in(first)));
    case Operation::sin: return to_datum(sin(fixed_in(first)));
    case Operation::cos: return to_datum(cos(fixed_in(first)));
    case Operation::atan2: return to_datum(atan2(fixed_in(first), fixed_in(given[1])));
    case Operation::length: return to_datum(is_flat ? length(from_datum<Vec2>(first)) : length(vector_in(first)));
    case Operation::normalize:
        return is_flat ? to_datum(normalize(from_datum<Vec2>(first))) : to_datum(normalize(vector_in(first)));
    case Operation::dot: return to_datum(dot(vector_in(first), vector_in(given[1])));
    default: return {first.x, given[1].x, op.index == 3 ? given[2].x : 0};
    }
}

Datum quotient(Operation operation, const Datum& left, const Datum& right) {
    if (operation == Operation::divide)
        return to_datum(vector_in(left) / fixed_in(right));
    if (operation == Operation::remainder)
        return to_datum(fixed_in(left) % fixed_in(right));
    return right.x == -1 ? to_datum(-fixed_in(left)) : to_datum(right.x != 0 ? left.x / right.x : 0);
}

} // namespace

// Only the commonest operations are here, which keeps the loop small.
Datum Run::evaluate(Expression expression) {
    const Op* op = &program_->code.ops[expression];
    std::array<Datum, max_stack + 2> stack;
    Datum* top = stack.data();
    for (;; ++op) {
        switch (op->operation) {
        case Operation::end: return {top->x, top->y, top->z};
        case Operation::nothing: break;
        case Operation::constant: *++top = {op->value, 0, 0}; break;
        case Operation::text: *++top = {op->value, op->index, 0}; break;
        case Operation::word:
            *++top = {};
            std::memcpy(&top->x, bytes_ + op->index, sizeof top->x);
            break;
        case Operation::add: --top, *top = to_datum(vector_in(top[0]) + vector_in(top[1])); break;
        case Operation::subtract: --top, *top = to_datum(vector_in(top[0]) - vector_in(top[1])); break;
        case Operation::multiply_integers:
            --top, top->x =
                       static_cast<std::int64_t>(from_datum<std::uint64_t>(top[0]) * from_datum<std::uint64_t>(top[1]));
            break;
        case Operation::less: --top, top->x = top[0].x < top[1].x ? 1 : 0; break;
        case Operation::less_equal: --top, top->x = top[0].x <= top[1].x ? 1 : 0; break;
        case Operation::greater: --top, top->x = top[0].x > top[1].x ? 1 : 0; break;
        case Operation::greater_equal: --top, top->x = top[0].x >= top[1].x ? 1 : 0; break;
        case Operation::equal: --top, *top = to_datum(top[0] == top[1]); break;
        case Operation::invert: top->x ^= 1; break;
        case Operation::jump: op += op->index; break;
        case Operation::jump_unless: op += (top--)->x == 0 ? op->index : 0; break;
        case Operation::and_then:
        case Operation::or_else:
            if ((top->x != 0) == (op->operation == Operation::or_else))
                op += op->index;
            else
                --top;
            break;
        default: top = apply(*op, top);
        }
    }
}

Datum* Run::apply(const Op& op, Datum* top) {
    Runtime& runtime = *runtime_;
    switch (op.operation) {
    case Operation::variable: *++top = read(static_cast<Index>(op.index)); break;
    case Operation::self: *++top = to_datum(entity_); break;
    case Operation::field: *top = read_field(from_datum<Entity>(*top), program_->code.fields[op.index]); break;
    case Operation::has:
        *top = to_datum(runtime.component(from_datum<Entity>(*top), *program_->code.fields[op.index].root) != nullptr);
        break;
    case Operation::promote: (top - op.index)->x = Fixed((top - op.index)->x).raw(); break;
    case Operation::lane: *top = to_datum(op.index == 0 ? top->x : op.index == 1 ? top->y : top->z); break;
    case Operation::negate: *top = to_datum(-vector_in(*top)); break;
    case Operation::scale: --top, *top = to_datum(vector_in(top[0]) * fixed_in(top[1])); break;
    case Operation::scale_reversed: --top, *top = to_datum(vector_in(top[1]) * fixed_in(top[0])); break;
    case Operation::divide_integers:
    case Operation::divide:
    case Operation::remainder:
        if (top->x == 0)
            fault("division by zero gave 0");
        --top, *top = quotient(op.operation, top[0], top[1]);
        break;
    case Operation::equal_text: --top, *top = to_datum(text_of(top[0]) == text_of(top[1])); break;
    case Operation::random_unit: *++top = to_datum(runtime.reach.random->unit()); break;
    case Operation::random_between: --top, top->x = runtime.reach.random->between(top[0].x, top[1].x); break;
    case Operation::alive: *top = to_datum(runtime.alive(from_datum<Entity>(*top))); break;
    case Operation::in_state: {
        --top;
        const void* machine = runtime.component(from_datum<Entity>(top[0]), type_of<fsm::Machine>());
        *top =
            to_datum(machine != nullptr && static_cast<const fsm::Machine*>(machine)->in(text_of(top[1]), content()));
        break;
    }
    case Operation::call: {
        const auto function = static_cast<std::size_t>(op.value);
        top = top + 1 - op.index;
        Datum result{};
        runtime.call_game(
            [&] { result = (*runtime.functions)[function].call(top, runtime.function_access[function].get()); });
        *top = result;
        break;
    }
    default: top = top + 1 - op.index, *top = calculate(op, top);
    }
    return top;
}

} // namespace reprise::script::detail
