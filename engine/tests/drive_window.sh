#!/usr/bin/env bash
# drive_window.sh STEP... -- PROGRAM [ARGS]
# Runs a program on the X display. Each STEP is a shell command that must succeed: xdotool, say, or
# "expect REGEX", which waits until the program prints another line that matches.
set -euo pipefail

steps=()
while [[ $1 != -- ]]; do
    steps+=("$1")
    shift
done
shift

exec {output}< <(exec "$@")
program=$!
trap 'kill $program 2>/dev/null || true' EXIT

expect() {
    local line
    while read -r -t 60 -u "$output" line; do
        echo "$line"
        if [[ $line =~ $1 ]]; then return; fi
    done
    echo "No line matched: $1" >&2
    return 1
}

for step in "${steps[@]}"; do
    if [[ $step == "expect "* ]]; then expect "${step#expect }"; else bash -c "$step"; fi
done
