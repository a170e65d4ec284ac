#pragma once

#include "harness/commands.hpp"

namespace reprise::harness::detail {

/// Brings a world that is played offline in a window up to date with the content folder.
class ContentWatch {
public:
    explicit ContentWatch(const Context& context);

    /// Call it before each step; it looks at the folder on every thirtieth. Whatever goes wrong is printed, and play
    /// goes on under the old content.
    void poll(World& world, bool recording);

private:
    [[nodiscard]] Result<> reload(World& world, bool recording) const;

    const Context* context_;
    std::uint64_t stamp_;
    unsigned steps_ = 0;
};

} // namespace reprise::harness::detail
