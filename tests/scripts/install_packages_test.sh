#!/usr/bin/env bash
# Runs the installer with a PATH that holds only harmless tools and stand-ins for the system's.
set -euo pipefail
installer=$1/scripts/install-packages
bin=$(mktemp -d)
trap 'rm -rf "$bin"' EXIT
for tool in bash cat dirname env getconf; do
    ln -s "$(command -v "$tool")" "$bin/"
done

stand_in() {
    printf '#!%s\n%s\n' "$BASH" "$2" >"$bin/$1"
    chmod +x "$bin/$1"
}

# expect STATUS PATTERN
expect() {
    local errors status=0
    errors=$(PATH=$bin "$installer" lint 2>&1 >"$bin/output") || status=$?
    if [[ $status != "$1" || ! $errors =~ $2 || -s $bin/output ]]; then
        echo "expected status $1 and /$2/, got $status and: $errors"
        exit 1
    fi
}

for tool in shellcheck flake8 mypy; do
    stand_in "$tool" true
done
expect 2 '^Missing packages: clang-format clang-tidy.There is no apt'

stand_in id 'echo 1000'
stand_in apt-get "echo \"apt-get \$*\"; if [[ \$* == *update ]]; then : >'$bin/lists'; fi; [[ -f '$bin/lists' ]]"
expect 2 'no sudo'

stand_in sudo "echo sudo; \"\$@\""
expect 0 '^Missing.*sudo.* install .* update.* install .* clang-format clang-tidy$'

stand_in id 'echo 0'
expect 0 '^Missing packages: clang-format clang-tidy.apt-get [^U]*$'

stand_in clang-format true
stand_in clang-tidy true
expect 0 '^$'
