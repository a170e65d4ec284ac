#include "script/evaluator.hpp"
#include "script/parser.hpp"

namespace reprise::script::detail {
namespace {

/// An absent input reads as zero and is remembered, until the end of the test around it makes that test false.
class Inputs final : public Environment {
public:
    explicit Inputs(const ReadInput& read) : read_(&read) {}

    void fault(std::string) override {}
    Datum* apply(const Op& op, Datum* top) override {
        if (op.operation == Operation::end_test) {
            top->x = std::exchange(absent_, false) ? 0 : top->x;
            return top;
        }
        const std::optional<Datum> value = (*read_)(op.index);
        absent_ = absent_ || !value;
        *++top = value.value_or(Datum{});
        return top;
    }

private:
    const ReadInput* read_;
    bool absent_ = false;
};

} // namespace

Result<Predicate> Predicate::compile(std::string_view text, const ResolveInput& resolve) {
    const auto code = std::make_shared<Code>();
    Predicate predicate;
    predicate.code_ = code;
    return compile_expression(text, {.resolve = &resolve}, {ValueType::boolean}, *code).map([&](Compiled) {
        return predicate;
    });
}

bool Predicate::holds(const ReadInput& read) const {
    Inputs inputs(read);
    return execute(&code_->ops[no_expression + 1], nullptr, inputs).x != 0;
}

} // namespace reprise::script::detail
