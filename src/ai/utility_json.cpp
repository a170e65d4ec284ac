#include "ai/tree_reader.hpp"

namespace reprise::ai::detail {

Node TreeReader::read_option(const Json& json) {
    ObjectReader object(json, errors_);
    object.string(object.optional("description"));
    Draft draft{{.kind = NodeKind::option,
                 .amount = object.fixed(object.optional("weight")).value_or(1),
                 .id = object.string(object.required("name")).value_or(""),
                 .location = json.location()}};
    constexpr std::size_t most_considerations = 65536;
    for (const Json& consideration : object.array(object.optional("considerations"))) {
        if (considerations_ < most_considerations)
            draft.settings.factors.push_back(read_consideration(consideration));
        if (considerations_++ == most_considerations)
            object.report(format("a file has at most {} considerations", most_considerations),
                          consideration.location());
    }
    if (const Json* behaviour = object.required("do"))
        draft.children.push_back(read_node(*behaviour));
    object.reject_unknown_keys();
    return Node(std::move(draft));
}

Factor TreeReader::read_consideration(const Json& json) {
    constexpr std::array<std::string_view, 2> sources{"input", "key"};
    ObjectReader object(json, errors_);
    object.string(object.optional("description"));
    Factor factor{{.from = object.fixed(object.optional("from")).value_or(0),
                   .to = object.fixed(object.optional("to")).value_or(1)}};
    if (const Json* curve = object.optional("curve"))
        factor.consideration.curve = read_curve(*curve);
    const auto [source, index] = read_one_of(json, object, "source of a consideration", sources,
                                             {"description", "from", "to", "curve", "fields"});
    if (source == nullptr)
        return factor;
    if (index == 0)
        factor.consideration.input = read_game_leaf("inputs", *source, object);
    else
        factor.key = read_number_key(*source, object);
    object.reject_unknown_keys();
    return factor;
}

Curve TreeReader::read_curve(const Json& json) {
    ObjectReader object(json, errors_);
    const auto number = [&](std::string_view key, Fixed otherwise) {
        return object.fixed(object.optional(key)).value_or(otherwise);
    };
    const Json* shape = object.required("shape");
    if (!object.choice(shape, {"linear", "polynomial", "logistic", "step", "piecewise"}))
        return {};

    Curve curve;
    if (shape->text() == "logistic") {
        const Fixed steepness = number("steepness", 10);
        curve = Curve::logistic(steepness, number("center", 0.5_fx));
    } else if (shape->text() == "step") {
        curve = Curve::step(number("threshold", 0.5_fx));
    } else if (shape->text() == "piecewise") {
        std::vector<Vec2> points;
        const Json* list = object.required("points");
        fsm::read_fields(type_of<std::vector<Vec2>>(), &points, list, object, {});
        if (Curve::usable(points))
            curve = Curve::piecewise(std::move(points));
        else if (list != nullptr)
            object.report("a curve needs points between 0 and 1, with x rising from each to the next",
                          list->location());
    } else {
        const bool is_linear = shape->text() == "linear";
        const auto exponent = object.integer(is_linear ? nullptr : object.required("exponent"), 1, Curve::max_exponent);
        const Fixed slope = number("slope", 1);
        const Fixed offset = number("offset", 0);
        curve = Curve::polynomial(static_cast<int>(exponent.value_or(1)), slope, offset,
                                  is_linear ? 0 : number("center", 0));
    }
    object.reject_unknown_keys();
    return curve;
}

} // namespace reprise::ai::detail
