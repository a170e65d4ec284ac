#pragma once

#include <reprise/fsm/detail/batch.hpp>

namespace reprise::fsm::detail {
using Neighbours = Batch;
}
