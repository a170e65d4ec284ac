#pragma once

#include <reprise/capi/netplay.h>
#include <reprise/netplay/transport.hpp>

#include "capi/handles.hpp"

namespace reprise::capi {

struct TransportObject : Object {
    using Handle = reprise_transport;
    static constexpr std::string_view kind = "transport";

    explicit TransportObject(std::shared_ptr<netplay::Transport> made) : Object(kind), transport(std::move(made)) {}

    std::shared_ptr<netplay::Transport> transport;
};

/// Refuses one that is negative, or so large that sums of times could overflow.
[[nodiscard]] netplay::Time time_of(reprise_time time, std::string_view name);

} // namespace reprise::capi
