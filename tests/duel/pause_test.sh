#!/usr/bin/env bash
# Only --timeout ends a connection: a host stands still while its guest connects, and then the guest during the match.
# usage: pause_test.sh DUEL HOSTS-SECONDS GUESTS-SECONDS
set -euo pipefail
folder=$(mktemp -d)
cd "$folder"
trap '(($? == 0)) || tail ./*; jobs -p | xargs -r kill -9 2>/dev/null || true; rm -rf "$folder"' EXIT
common=(--bind 127.0.0.1 --timeout 20 --headless --json)

await() {
    until grep -qs "$@"; do
        ((SECONDS < 120))
        sleep 0.02
    done
}

"$1" host 0 --ticks 240 "${common[@]}" >host.out 2>host.err &
host=$!
await 'listening on' host.err
kill -STOP "$host"
"$1" join "$(sed -n 's/^listening on //p' host.err)" "${common[@]}" >guest.out 2>guest.err &
guest=$!
sleep "$2"
kill -CONT "$host"

await 'match 1 is on' guest.err
kill -STOP "$guest"
sleep "$3"
kill -CONT "$guest"
wait "$guest"
wait "$host"
digest=$(grep -o '"ticks": 240, "digest": "[0-9a-f]*"' host.out)
grep -qF "$digest" guest.out
grep -q '"ending": "finished"' guest.out
