#!/usr/bin/env bash
# usage: new_test.sh CASE REPRISE SOURCES COMPILER TEMPLATE_GAME
# shellcheck disable=SC2016 # Names that look like shell code are the point.
set -euo pipefail
reprise=$2 sources=$3 compiler=$4 game=$5
scratch=$(cd "$(mktemp -d)" && pwd -P)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/work"
cd "$scratch/work"

die() {
    printf '%s\n' "$@" >&2
    exit 1
}

expect_line() {
    grep -qFx -- "$1" "$2" || die "no line: $1" "$(cat -- "$2")"
}

# expect_refusal CAUSE FOLDER: it fails, names the cause, and changes nothing.
expect_refusal() {
    local before output status=0
    before=$(find . | sort)
    output=$("$reprise" new -- "$2" 2>&1) || status=$?
    [[ $status == 2 && $output == *"$1"* ]] || die "new $2 ended with $status, and should say: $1" "$output"
    [[ $(find . | sort) == "$before" ]] || die "new $2 left:" "$(find .)"
}

# What the build compiles and the tutorial starts from is what users get.
case_template() {
    "$reprise" new 'My Game' >/dev/null
    diff -r "$sources/tools/reprise/template" 'My Game'
}

# named FOLDER PROGRAM: the printed `cd` leads there, and the game's name in C++ is the folder's.
named() {
    local output
    output=$("$reprise" new -- "$1")
    [[ $output == *$'\n'"    build/bin/$2"$'\n'* ]] || die "$1 should make the program $2" "$output"
    expect_line "project($2 LANGUAGES CXX)" "./$1/CMakeLists.txt"
    output=${output#*$'\n\n'}
    (eval "${output%%$'\n    cmake'*}" && [[ $PWD == "$scratch/work/$1" ]]) || die "this leads elsewhere: $output"
    sed -n 's/.*program\.game\.name = \(.*\);/std::puts(\1);/p' "./$1/main.cpp" >>"$scratch/names.inc"
    printf '%s\n' "$1" >>"$scratch/expected"
}

case_names() {
    named 'Space Race' space_race
    named "Bob's \"best\" game" bobs_best_game
    named --help game_help
    named tic-tac-toe tic-tac-toe
    named 2048 2048
    named 'Café 游戏1' café_游戏1
    named class class
    named LANGUAGES languages
    named test game_test
    named all game_all
    named Reprise game_reprise
    named COM1 game_com1
    named '!!!' game
    named 'my_game My Game' my_game_my_game
    named '$(touch x) `y` ${z} @a@ ??= \n #[<b>]' touch_x_y_z_a_n_b
    named $'two\nlines' two_lines
    named "$(printf 'x%.0s' {1..255})" "$(printf 'x%.0s' {1..64})"
    expect_line '# \$(touch x) \`y\` \${z} @a@ ??= \\n \#\[\<b\>\]' '$(touch x) `y` ${z} @a@ ??= \n #[<b>]/README.md'

    printf '#include <cstdio>\nint main() {\n#include "names.inc"\n}\n' >"$scratch/names.cpp"
    "$compiler" -Wall -Werror "$scratch/names.cpp" -o "$scratch/names"
    "$scratch/names" | diff "$scratch/expected" -
}

case_places() {
    mkdir here empty
    (cd here && "$reprise" new . >"$scratch/output")
    if grep ' cd ' "$scratch/output"; then die "there is no need to change the folder"; fi
    for place in slash/ empty/. deep/er/nested "$PWD/absolute" missing/../beside; do
        "$reprise" new "$place" >/dev/null
    done
    for folder in here slash empty deep/er/nested absolute beside; do
        expect_line "# ${folder##*/}" "$folder/README.md"
    done
    [[ ! -e missing ]] || die "it made a folder that was only passed through"
}

case_refusals() {
    mkdir full hidden
    echo mine | tee full/main.cpp hidden/.notes >file
    ln -s nowhere dangling
    expect_refusal 'not empty (it has "main.cpp")' full
    expect_refusal 'not empty (it has ".notes")' hidden
    expect_refusal 'not empty' .
    expect_refusal 'not empty' missing/../full
    expect_refusal 'this is a file' file
    expect_refusal 'cannot make the folder' file/game
    expect_refusal 'cannot make the folder' dangling
    expect_refusal 'name is empty' ''
    [[ $(cat full/main.cpp hidden/.notes file) == $'mine\nmine\nmine' ]] || die "a file was changed"
}

case_failures() {
    expect_refusal 'cannot make the folder' "one/two/$(printf 'x%.0s' {1..300})"
    mkdir empty
    # As on a disk that fills up: the small files fit, and main.cpp does not.
    trap '' XFSZ
    ulimit -f 3
    expect_refusal 'main.cpp: cannot write' one/two
    expect_refusal 'main.cpp: cannot write' empty
}

case_next_steps() {
    "$reprise" new from_tree >output
    eval "set -- $(grep 'cmake -B' output)"
    [[ $4 == "-DREPRISE_CHECKOUT=$sources" ]] || die "it should name the checkout" "$(cat output)"

    mkdir -p 'my prefix/bin' 'my prefix/include/reprise'
    cp "$reprise" 'my prefix/bin/reprise'
    'my prefix/bin/reprise' new installed >output
    expect_line "    cmake -B build '-DCMAKE_PREFIX_PATH=$PWD/my prefix'" output

    for folder in 'a: b' 'C# game' 'a "b"'; do
        "$reprise" new "$folder" >output
        grep -q 'cmake -B build -G Ninja' output || die "Make cannot build in $folder"
    done
    "$reprise" new 'a;b' 2>&1 >/dev/null | grep -q "cannot build under a path that has ';'" || die "no warning"
}

# Building would compile all of Reprise again, so the template's game from this build stands in for the result.
case_configures() {
    "$reprise" new "2 Bob's C# café" >output
    export CXX=$compiler REPRISE_STUDIO_NPM=OFF
    eval "$(grep -E '^ +(cd|cmake -B) ' output)"
    grep -qF "($PWD/content)" build/generated/content_folder.hpp || die "the game would not find its content"
    grep -rqs -- '-Wall -Wextra' build/build.ninja build/CMakeFiles/game.dir || die "warnings are off"

    mkdir -p build/bin
    ln -s "$game" build/bin/2_bobs_c_café
    ln -s ../content build/content # That game looks for it in the current folder.
    ctest --test-dir build -R verify >output
    grep -q 'verify .*Skipped' output || die "an empty suite must not pass" "$(cat output)"
    eval "$(grep -o 'build/bin/[^`]* --headless --record [^`]*' README.md) --ticks 60" >/dev/null
    ctest --test-dir build -R verify >output
    grep -q 'verify .*Passed' output || die "the suite should pass" "$(cat output)"
    echo junk >replays/junk.replay
    if ctest --test-dir build -R verify >output 2>&1; then die "the suite should fail" "$(cat output)"; fi
}

"case_$1"
