#!/usr/bin/env bash
# Two players and a spectator, as processes over loopback. One player is killed and returns; all must end alike.
# usage: online_test.sh DUEL [GUESTS-DUEL], where either may be a program for Windows.
set -euo pipefail
hosts_duel=$1 guests_duel=${2:-$1}
folder=$(mktemp -d)
cd "$folder"
finish() {
    local status=$? job
    for job in $(jobs -p); do kill -9 "$job" 2>/dev/null || true; done
    ((status == 0)) || tail ./*.out ./*.err
    rm -rf "$folder"
}
trap finish EXIT

# Sets `duel` to the command that runs a program.
use() {
    duel=("$1")
    [[ $1 != *.exe ]] || duel=(wine "$1")
}

start() {
    local name=$1
    shift
    "${duel[@]}" "$@" --bind 127.0.0.1 --key secret --timeout 60 --headless --json >"$name.out" 2>"$name.err" &
}

await() {
    until "$@" 2>/dev/null; do
        ((SECONDS < 120))
        sleep 0.02
    done
}

has_grown() { (($(wc -c <"$1") > $2)); }
digest_of() { grep -o '"ticks": 1500, "digest": "[0-9a-f]*"' "$1"; }

# The bot plays inside the world, so only traces put changing input on the wire.
for _ in {1..100}; do printf '7 right\n3 LP\n5 down MK\n'; done >one.trace
for _ in {1..100}; do printf '6 left\n4 HK\n5 up\n'; done >two.trace

use "$hosts_duel"
start host host 0 --p1 one.trace --ticks 1500 --tick-rate 240 --record host.replay
host=$!
await grep -q 'listening on' host.err
address=$(sed -n 's/^listening on //p' host.err | tr -d '\r')
use "$guests_duel"
start spectator watch "$address"
spectator=$!
await grep -q watching spectator.err

start killed join "$address" --p2 two.trace --ticket ticket --record killed.replay
killed=$!
await test -s killed.replay
await has_grown killed.replay $(($(wc -c <killed.replay) + 200))
kill -9 "$killed"
wait "$killed" 2>/dev/null || true

start stranger join "$address"
status=0
wait $! || status=$?
((status == 2))
grep -q 'not enough free slots' stranger.err

# As an editor on Windows would save it.
printf '\xef\xbb\xbf\r\n %s\t\r\n' "$(cat ticket)" >ticket.edited
mv ticket.edited ticket
start back join "$address" --p2 two.trace --ticket ticket --record back.replay
wait $!
wait "$host"
wait "$spectator"
grep -q 'joined as player 2' back.err
grep -q 'from tick [1-9]' back.err

"${duel[@]}" verify killed.replay >killed.out 2>&1
"${duel[@]}" verify host.replay --json >host_replay.out
"${duel[@]}" verify back.replay --json >back_replay.out
digest=$(digest_of host.out)
for name in back spectator host_replay back_replay; do
    [[ $(digest_of "$name.out") == "$digest" ]]
done
echo "$digest"
