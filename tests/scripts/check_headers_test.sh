#!/usr/bin/env bash
set -euo pipefail
check=$1/scripts/check-headers
tree=$(mktemp -d)
trap 'rm -rf "$tree"' EXIT
mkdir -p "$tree/include/reprise/core"

cat >"$tree/include/reprise/core/a.hpp" <<'END'
#pragma once

namespace reprise {
namespace detail {
int hidden();
} // namespace detail

/// Documented.
class Known {
public:
    Known() = default;
    int data = 0;

    /// Documented, with its overload.
    int twice(int number) const {
        return number * 2;
    }
    int twice() const { return twice(data); }

    int MISSING_member(int first,
                       int second);

private:
    int secret();
};

template <class T>
struct MISSING_type {
    static constexpr int MISSING_constant = 1;
};

inline constexpr int limit = 3; ///< Documented.

void MISSING_function();

} // namespace reprise

#define MISSING_MACRO 1
END
if output=$("$check" "$tree" 2>&1) || [[ $(grep -c MISSING_ <<<"$output") != 5 || $(wc -l <<<"$output") != 5 ]]; then
    echo "expected the five that are missing, and no other: $output"
    exit 1
fi

printf '#pragma once\n\n/// Documented.\nstruct Known {};\n' >"$tree/include/reprise/core/a.hpp"
"$check" "$tree"

printf '#pragma once\n\n/// Documented.\nint max(int a, int b);\n' >"$tree/include/reprise/core/b.hpp"
if output=$("$check" "$tree" 2>&1) || [[ $output != *b.hpp*max* ]]; then
    echo "expected b.hpp not to compile after a macro named max: $output"
    exit 1
fi

printf '#pragma once\n\n/// Documented.\nKnown make();\n' >"$tree/include/reprise/core/b.hpp"
if output=$("$check" "$tree" 2>&1) || [[ $output != *b.hpp*Known* ]]; then
    echo "expected b.hpp not to compile alone: $output"
    exit 1
fi
