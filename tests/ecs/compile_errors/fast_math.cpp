// error: refuses a fast-math build
#ifdef MISTAKE
#define __FAST_MATH__ 1
#endif
#include <reprise/core/type.hpp>
