#pragma once

#include <memory>

#include <reprise/ecs/executor.hpp>

namespace reprise {

/// An executor on oneTBB, for any number of worlds; link `reprise::tbb`. `threads` counts the calling thread, and 0
/// means one for each core. Asking for more than there are cores raises oneTBB's limit for the whole process.
///
/// Precondition: `threads` is from 0 to 256.
[[nodiscard]] std::shared_ptr<Executor> make_tbb_executor(int threads = 0);

} // namespace reprise
