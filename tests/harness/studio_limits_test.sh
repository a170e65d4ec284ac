#!/usr/bin/env bash
# The studio's limit on headers rests on hooks that differ between versions of cpp-httplib, so every build tests it.
# usage: studio_limits_test.sh COMMAND-THAT-RUNS-REPRISE...
set -euo pipefail
folder=$(mktemp -d)
touch "$folder/studio.js" "$folder/studio.css" "$folder/out"
REPRISE_STUDIO_PAGE=$folder "$@" studio "$folder" >"$folder/out" &
trap 'kill $!; rm -rf "$folder"' EXIT
trap '' PIPE

until [[ $(<"$folder/out") =~ 127\.0\.0\.1:([0-9]+)(/\?token=[0-9a-f]{32}) ]]; do
    kill -0 $!
    sleep 0.02
done
port=${BASH_REMATCH[1]} page=${BASH_REMATCH[2]}

# status_with COUNT prints the status of a request with so many headers of 1,000 bytes.
status_with() {
    local index status=''
    exec 3<>"/dev/tcp/127.0.0.1/$port"
    {
        printf 'GET %s HTTP/1.1\r\nHost: 127.0.0.1:%s\r\n' "$page" "$port"
        for ((index = 0; index < $1; ++index)); do printf 'X-%s: %01000d\r\n' "$index" 0; done
        printf '\r\n'
    } >&3 2>/dev/null || true
    # The connection is closed on unread bytes, which may cost the refusal.
    read -r _ status _ <&3 2>/dev/null || status=400
    echo "$status"
}

# 80 headers are over the studio's limit, and within those of every cpp-httplib.
statuses="$(status_with 50) $(status_with 80) $(status_with 0)"
[[ $statuses == '200 400 200' ]] || { echo "wanted 200 400 200, and got $statuses" >&2 && exit 1; }
