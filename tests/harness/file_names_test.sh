#!/usr/bin/env bash
# File names from the command line arrive whole, in letters that no single code page of Windows has, and from the root.
# usage: file_names_test.sh LAUNCHER DUEL REPRISE
set -euo pipefail
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
name='対戦 é ж 🥊'

printf '5 right\n' >"$name.trace"
"$1" "$2" play --headless --p1 "$name.trace" --record "$name.replay" >/dev/null
[[ -s $name.replay ]]
"$1" "$2" verify "$folder/$name.replay" >/dev/null

printf '{"nodes": [{"id": "start", "type": "Entry"}], "links": []}' >"$name.graph.json"
[[ $("$1" "$3" check "$name.graph.json") == *"$name.graph.json"* ]]
