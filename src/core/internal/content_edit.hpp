#pragma once

#include <vector>

#include <reprise/core/diagnostics.hpp>

namespace reprise::detail {

/// Says how a save is being loaded to the stored forms of machines, agents and graphs, which are handed only the
/// content. It holds for this thread while it lives.
class ContentEdit {
public:
    /// `may_differ` says that the content need not be what the save was made with. In a live edit `warnings`, unless it
    /// is null, receives one for each kind of thing that is lost.
    ContentEdit(bool may_differ, bool is_live, std::vector<Diagnostic>* warnings);
    ContentEdit(const ContentEdit&) = delete;
    ContentEdit& operator=(const ContentEdit&) = delete;
    ~ContentEdit();

    [[nodiscard]] static bool may_differ();
    /// For stored data that has no place in today's content. In a live edit it warns of the `problem` and its
    /// `outcome`. Otherwise it fails with the `problem` and its `remedy`.
    [[nodiscard]] static Result<> lose(std::string_view problem, std::string_view outcome, std::string_view remedy);

private:
    bool may_differ_;
    bool is_live_;
    std::vector<Diagnostic>* warnings_;
    ContentEdit* outer_;
};

} // namespace reprise::detail
