#!/usr/bin/env bash
# Runs unit-test programs and bats suites, and ends with one line that counts them all.
# Usage: run.sh PROGRAM|SUITE...
set -uo pipefail

log=$(mktemp)
trap 'rm -f "$log"' EXIT
status=0
suites=()
for item; do
    if [ -f "$item" ] && [[ $item != *.bats ]]; then
        CMOCKA_MESSAGE_OUTPUT=tap "$item" | tee -a "$log" || status=1
    elif [ -d "$item" ]; then
        suites+=("$item"/*.bats)
    else
        suites+=("$item")
    fi
done

# One file for each core, and one more, since many wait for servers. Each prints when it is done, so that their lines do not mix.
# shellcheck disable=SC2016 # expanded by the inner shell
printf '%s\0' "${suites[@]}" | xargs -0 -r -n 1 -P "$(($(nproc) + 1))" bash -c '
    result=$(bats --tap --print-output-on-failure "$0" 2>&1 </dev/null)
    status=$?
    printf "# %s, %s s\n%s\n" "$0" "$SECONDS" "$result"
    exit $((status != 0))' | tee -a "$log" || status=1

skipped=$(grep -ci '^ok .*# skip' "$log")
passed=$(($(grep -c '^ok [0-9]' "$log") - skipped))
grep '^not ok [0-9]' "$log"
echo "$passed passed, $(grep -c '^not ok [0-9]' "$log") failed, $skipped skipped"
exit "$status"
