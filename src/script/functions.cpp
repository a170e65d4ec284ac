#include "script/parser.hpp"

namespace reprise::script::detail {

std::span<const StandardFunction> standard_functions() {
    static constexpr auto functions = std::to_array<StandardFunction>({
        {"min", Operation::min, "ii:i ff:f", "The smaller of two numbers."},
        {"max", Operation::max, "ii:i ff:f", "The larger of two numbers."},
        {"abs", Operation::abs, "i:i f:f", "A number without its sign."},
        {"clamp", Operation::clamp, "iii:i fff:f", "The first number, kept between the other two."},
        {"lerp", Operation::lerp, "fff:f 22f:2 33f:3", "The first value at 0, and the second at 1."},
        {"floor", Operation::floor, "i:i f:i", "The nearest int that is not above."},
        {"round", Operation::round, "i:i f:i", "The nearest int; halves go away from zero."},
        {"sqrt", Operation::sqrt, "f:f", "The square root."},
        {"sin", Operation::sin, "f:f", "The sine of radians."},
        {"cos", Operation::cos, "f:f", "The cosine of radians."},
        {"atan2", Operation::atan2, "ff:f", "The angle of y and x, in radians."},
        {"length", Operation::length, "2:f 3:f", "A vector's length."},
        {"normalize", Operation::normalize, "2:2 3:3", "The same direction with length 1."},
        {"dot", Operation::dot, "22:f 33:f", "The dot product."},
        {"vec2", Operation::vector, "ff:2", "A vector of x and y."},
        {"vec3", Operation::vector, "fff:3", "A vector of x, y and z."},
        {"random", Operation::random_between, ":f ii:i ff:f", "From 0 to below 1, or between two ends, both included."},
        {"alive", Operation::alive, "e:b", "Whether an entity exists."},
        {"in_state", Operation::in_state, "es:b", "Whether an entity's state machine is in a state."},
    });
    return functions;
}

std::vector<Signature> signatures_of(const StandardFunction& function) {
    std::vector<Signature> signatures(1);
    bool is_result = false;
    for (const char letter : function.signatures) {
        const auto type = static_cast<ValueType>(std::string_view("bif23se").find(letter));
        if (letter == ' ')
            signatures.emplace_back();
        else if (is_result)
            signatures.back().result = type;
        else if (letter != ':')
            signatures.back().parameters.push_back(type);
        is_result = letter == ':';
    }
    return signatures;
}

} // namespace reprise::script::detail
