// error: content must be hashed
#include <reprise/core/content.hpp>

struct Tuning {
    int gravity = 0;
};

void load(reprise::Content& content) {
#ifdef MISTAKE
    reprise::must(content.add("tuning", Tuning{1}));
#else
    reprise::must(content.add("tuning", Tuning{1}, "gravity 1"));
#endif
}
