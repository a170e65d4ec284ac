#!/usr/bin/env bash
# usage: step_test.sh REPRISE GAME_BEFORE GAME_AFTER, in the folder of one of the tutorial's steps.
# Runs the step's commands, and looks in their output for what the page shows. The game is that of the step
# before until a command builds it.
set -euo pipefail
reprise=$1 game=$2 rebuilt=$3

die() {
    printf '%s\n%s\n' "$1" "$output" >&2
    exit 1
}

output='' checked=0
while IFS= read -r line; do
    if [[ $line == '$ '* ]]; then
        read -ra words <<<"${line#'$ '}"
        case ${words[0]} in
        cmake) game=$rebuilt && continue ;; # The project's own build has done the work.
        reprise) words[0]=$reprise ;;
        build/bin/my_game) words[0]=$game ;;
        *) die "cannot run: $line" ;;
        esac
        output=$("${words[@]}" 2>&1 </dev/null) || die "failed: $line"
        [[ $output != *fault* ]] || die "faults in: $line"
    else
        [[ $output == *"$line"* ]] || die "the output lacks: $line"
        ((++checked))
    fi
done <console.txt
((checked > 0)) || die "the step ends in nothing to run"

for check in synctest nettest; do
    output=$("$game" "$check" --ticks 300 2>&1) || die "$check failed"
    [[ $output =~ [AB]:\ [1-9] ]] || die "no bot scored in $check"
done
