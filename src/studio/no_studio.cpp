// This is the whole module in a build without the studio.
#include "studio/internal/serve.hpp"

namespace reprise::studio {

Result<> serve(const std::string& /*folder*/, const ServedGame* /*game*/, int /*port*/, const Announce& /*announce*/) {
    return fail("this program was built without the studio: install cpp-httplib (libcpp-httplib-dev) and Node.js, "
                "and configure with -DREPRISE_BUILD_STUDIO=ON");
}

} // namespace reprise::studio
