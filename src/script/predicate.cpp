#include "script/parser.hpp"

namespace reprise::script::detail {
namespace {

/// An absent input reads as zero and is remembered, until the end of the test around it makes that test false. A test
/// that starts after the input is part of the outer test, and must leave the input to that one.
class Inputs final : public Environment {
public:
    explicit Inputs(const ReadInput& read) : read_(&read) {}

    void fault(std::string) override {}
    Datum* apply(const Op& op, Datum* top) override {
        if (op.operation == Operation::end_test) {
            if (first_absent_ != nullptr && first_absent_ >= &op - op.index) {
                top->x = 0;
                first_absent_ = nullptr;
            }
            return top;
        }
        const std::optional<Datum> value = (*read_)(op.index);
        if (!value && first_absent_ == nullptr)
            first_absent_ = &op;
        *++top = value.value_or(Datum{});
        return top;
    }

private:
    const ReadInput* read_;
    const Op* first_absent_ = nullptr;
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
