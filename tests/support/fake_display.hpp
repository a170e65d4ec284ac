#pragma once

#include <cstdlib>

namespace reprise::test_support {

/// While it lives, the harness believes that there is a display. On Windows it always does.
struct FakeDisplay {
#ifndef _WIN32
    FakeDisplay() {
        setenv("SDL_VIDEODRIVER", "dummy", 1);
    }
    ~FakeDisplay() {
        unsetenv("SDL_VIDEODRIVER");
    }
#endif
};

} // namespace reprise::test_support
