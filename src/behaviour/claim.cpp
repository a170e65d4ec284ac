#include <reprise/behaviour/detail/claim.hpp>

namespace reprise::detail {

void claim_items(Binder& binder, const Type& component, const void* tag) {
    std::erase_if(binder.component(component, Access::read).unrun,
                  [&](const Content::Item* item) { return item->runner.tag == tag; });
}

} // namespace reprise::detail
