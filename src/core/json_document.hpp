#pragma once

#include <atomic>
#include <deque>

#include <reprise/core/json.hpp>

namespace reprise::detail {

/// All that a file holds. It lasts as long as any copy of one of its values.
struct JsonDocument {
    struct Key {
        std::uint32_t text = 0;
        Json::Place place;
    };

    std::atomic<std::size_t> copies = 0;
    std::string file;
    std::vector<Json> values; ///< The root, and then the items of each array and object side by side.
    std::deque<std::string> texts{""};
    std::deque<Key> keys{Key{}};
};

} // namespace reprise::detail
