#include "core/internal/content_edit.hpp"

#include <algorithm>
#include <utility>

#include "core/internal/format.hpp"

namespace reprise::detail {
namespace {

thread_local ContentEdit* current_edit = nullptr;

} // namespace

ContentEdit::ContentEdit(bool may_differ, bool is_live, std::vector<Diagnostic>* warnings)
    : may_differ_(may_differ), is_live_(is_live), warnings_(warnings), outer_(std::exchange(current_edit, this)) {}

ContentEdit::~ContentEdit() {
    current_edit = outer_;
}

bool ContentEdit::may_differ() {
    return current_edit != nullptr && current_edit->may_differ_;
}

Result<> ContentEdit::lose(std::string_view problem, std::string_view outcome, std::string_view remedy) {
    if (current_edit == nullptr || !current_edit->is_live_)
        return fail(format("{}. {}", problem, remedy));
    std::vector<Diagnostic>* warnings = current_edit->warnings_;
    const std::string message = format("{}, so {}", problem, outcome);
    const auto is_this = [&](const Diagnostic& known) { return known.message == message; };
    if (warnings != nullptr && std::none_of(warnings->begin(), warnings->end(), is_this))
        warnings->push_back({message, {}, Severity::warning});
    return {};
}

} // namespace reprise::detail
