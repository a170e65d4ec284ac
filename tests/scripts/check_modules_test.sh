#!/usr/bin/env bash
set -euo pipefail
check=$1/scripts/check-modules
tree=$(mktemp -d)
trap 'rm -rf "$tree"' EXIT
mkdir -p "$tree"/{include/reprise/{core,ecs},src/{{core,ecs}/internal,stray},tools/demo,examples/demo}
touch "$tree"/src/{core,ecs}/{private,internal/shared}.hpp

# expect FILE HEADER [COMPLAINT]: with no complaint, the check must pass.
expect() {
    local output status=0
    echo "#include $2" >"$tree/$1"
    output=$("$check" "$tree" 2>&1) || status=$?
    rm "$tree/$1"
    if [[ $# == 2 && $status != 0 ]] || [[ $# == 3 && ($status != 1 || $output != "$1:1: "*"$3"*) ]]; then
        echo "$2 in $1: status $status, output: $output"
        exit 1
    fi
}

expect src/ecs/a.cpp '<reprise/core/fixed.hpp>'
expect src/ecs/a.cpp '"ecs/private.hpp"'
expect src/ecs/a.cpp '"core/internal/shared.hpp"'
expect src/ecs/internal/a.hpp '"ecs/internal/shared.hpp"'
expect tools/demo/main.cpp '"ecs/internal/shared.hpp"'
expect src/core/a.cpp '<fmt/core.h>'
expect include/reprise/core/a.hpp '<tl/expected.hpp>'
expect include/reprise/core/a.hpp '<string_view>'
expect examples/demo/main.cpp '<reprise/ecs.hpp>'
expect src/core/a.cpp '<reprise/ecs.hpp>' 'core may not use ecs'
expect src/core/a.cpp '"ecs/private.hpp"' 'core may not use ecs'
expect src/core/a.cpp '"ecs/internal/shared.hpp"' 'core may not use ecs'
expect src/ecs/a.cpp '"core/private.hpp"' 'private to core'
expect src/ecs/internal/a.hpp '"ecs/private.hpp"' 'private to ecs'
expect src/ecs/internal/a.hpp '"../private.hpp"' 'climbs out'
expect tools/demo/main.cpp '"ecs/private.hpp"' 'private to ecs'
expect src/core/a.cpp '"../ecs/private.hpp"' 'climbs out'
expect src/stray/a.cpp '<vector>' 'not in the order'
expect include/reprise/core.hpp '<reprise/ecs/world.hpp>' 'core may not use ecs'
expect include/reprise/ecs/a.hpp '<fmt/core.h>' 'public header'
expect include/reprise/ecs/a.hpp '<xxhash.h>' 'public header'
expect include/reprise/ecs/a.hpp '"core/private.hpp"' 'public header'
expect examples/demo/main.cpp '"core/private.hpp"' 'only public headers'
expect examples/demo/main.cpp '<reprise/ecs/detail/table.hpp>' 'only public headers'
