#pragma once

#if defined(_MSC_VER) && !defined(__clang__) && (!defined(_MSVC_TRADITIONAL) || _MSVC_TRADITIONAL)
#error "Reprise's macros need the standard preprocessor: compile with /Zc:preprocessor"
#endif

// REPRISE_DETAIL_LIST(macro, extra, a, b) is `macro(extra, a), macro(extra, b)`, for up to 256 items.
#define REPRISE_DETAIL_LIST(macro, extra, ...) __VA_OPT__(REPRISE_DETAIL_ITEM1(macro, extra, __VA_ARGS__))

// Rescanning is slow, so the first items are spelt out and most lists never come to it.
#define REPRISE_DETAIL_ITEM1(m, x, a, ...) m(x, a) __VA_OPT__(, REPRISE_DETAIL_ITEM2(m, x, __VA_ARGS__))
#define REPRISE_DETAIL_ITEM2(m, x, a, ...) m(x, a) __VA_OPT__(, REPRISE_DETAIL_ITEM3(m, x, __VA_ARGS__))
#define REPRISE_DETAIL_ITEM3(m, x, a, ...) m(x, a) __VA_OPT__(, REPRISE_DETAIL_ITEM4(m, x, __VA_ARGS__))
#define REPRISE_DETAIL_ITEM4(m, x, a, ...) m(x, a) __VA_OPT__(, REPRISE_DETAIL_ITEM5(m, x, __VA_ARGS__))
#define REPRISE_DETAIL_ITEM5(m, x, a, ...) m(x, a) __VA_OPT__(, REPRISE_DETAIL_ITEM6(m, x, __VA_ARGS__))
#define REPRISE_DETAIL_ITEM6(m, x, a, ...) m(x, a) __VA_OPT__(, REPRISE_DETAIL_ITEM7(m, x, __VA_ARGS__))
#define REPRISE_DETAIL_ITEM7(m, x, a, ...) m(x, a) __VA_OPT__(, REPRISE_DETAIL_ITEM8(m, x, __VA_ARGS__))
#define REPRISE_DETAIL_ITEM8(m, x, a, ...) m(x, a) __VA_OPT__(, REPRISE_DETAIL_ITEM9(m, x, __VA_ARGS__))
#define REPRISE_DETAIL_ITEM9(m, x, a, ...) m(x, a) __VA_OPT__(, REPRISE_DETAIL_ITEM10(m, x, __VA_ARGS__))
#define REPRISE_DETAIL_ITEM10(m, x, a, ...) m(x, a) __VA_OPT__(, REPRISE_DETAIL_ITEM11(m, x, __VA_ARGS__))
#define REPRISE_DETAIL_ITEM11(m, x, a, ...) m(x, a) __VA_OPT__(, REPRISE_DETAIL_ITEM12(m, x, __VA_ARGS__))
#define REPRISE_DETAIL_ITEM12(m, x, a, ...) m(x, a) __VA_OPT__(, REPRISE_DETAIL_ITEM13(m, x, __VA_ARGS__))
#define REPRISE_DETAIL_ITEM13(m, x, ...) REPRISE_DETAIL_SCAN256(REPRISE_DETAIL_ITEM(m, x, __VA_ARGS__))

#define REPRISE_DETAIL_ITEM(macro, extra, first, ...)                                                                  \
    macro(extra, first) __VA_OPT__(, REPRISE_DETAIL_NEXT REPRISE_DETAIL_CALL(macro, extra, __VA_ARGS__))
#define REPRISE_DETAIL_NEXT() REPRISE_DETAIL_ITEM
#define REPRISE_DETAIL_CALL ()

#define REPRISE_DETAIL_SCAN256(...)                                                                                    \
    REPRISE_DETAIL_SCAN64(REPRISE_DETAIL_SCAN64(REPRISE_DETAIL_SCAN64(REPRISE_DETAIL_SCAN64(__VA_ARGS__))))
#define REPRISE_DETAIL_SCAN64(...)                                                                                     \
    REPRISE_DETAIL_SCAN16(REPRISE_DETAIL_SCAN16(REPRISE_DETAIL_SCAN16(REPRISE_DETAIL_SCAN16(__VA_ARGS__))))
#define REPRISE_DETAIL_SCAN16(...)                                                                                     \
    REPRISE_DETAIL_SCAN4(REPRISE_DETAIL_SCAN4(REPRISE_DETAIL_SCAN4(REPRISE_DETAIL_SCAN4(__VA_ARGS__))))
#define REPRISE_DETAIL_SCAN4(...) REPRISE_DETAIL_SCAN(REPRISE_DETAIL_SCAN(REPRISE_DETAIL_SCAN(__VA_ARGS__)))
#define REPRISE_DETAIL_SCAN(...) __VA_ARGS__

#define REPRISE_DETAIL_MEMBER(Owner, name) &Owner::name
#define REPRISE_DETAIL_ENUMERATOR(Owner, name) Owner::name
#define REPRISE_DETAIL_BINDING(Owner, name) reprise_##name
