#!/usr/bin/env bash
# Measures --explain-log on logs of awkward shapes, and fails if one is slower than 100 MB/s.
# Usage: log.sh [MEGABYTES]   (default 1000 for each shape)
# The speed is in CPU time of sycl-cc alone, so that the program feeding the pipe does not count.
# shellcheck disable=SC2317 # The shapes are called by name.
set -eu

root=$(cd "$(dirname "$0")/../.." && pwd)
program=${TEST_BUILD:-$root/build}/bin/sycl-cc
megabytes=${1:-1000}
floor=100
sample_megabytes=10
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

repeat() { while cat "$@"; do :; done; }
successes() { yes "$(cat "$root"/tests/logs/none/*)"; }

ordinary() { successes; }
coloured() { successes | sed 's/ / \x1b[1;32m/g; s/$/\x1b[0m\r/'; }
newlines() { yes ''; }
nul_bytes() { cat /dev/zero; }
random_bytes() { cat /dev/urandom; }
one_line() { successes | tr '\n' ' '; }
every_failure() { repeat "$root"/tests/logs/*/*; }
failures_in_one_line() { every_failure | tr '\r\n' '  '; }
# These hold the literal of several rules on each line, and match none of them.
near_misses() { seq -f "main.o: undefined reference to \`solve_%.0f(int)'" inf; }
lacking_context() { yes 'llvm-foreach: No such file or directory'; }
short_near_misses() { seq -f 'llvm-foreach: %.0f' inf; }

status=0
printf '%-22s %8s %8s\n' shape MB/s 'peak MB'
for shape in ordinary coloured newlines nul_bytes random_bytes one_line every_failure \
    failures_in_one_line near_misses lacking_context short_near_misses; do
    "$shape" 2>/dev/null | head -c "${sample_megabytes}MB" >"$work/sample"
    repeat "$work/sample" 2>/dev/null | head -c "${megabytes}MB" |
        env time -q -o "$work/time" -f '%U %S %M' "$program" --explain-log - >/dev/null 2>&1 ||
        [ $? = 1 ]
    awk -v shape="$shape" -v size="$megabytes" -v floor="$floor" '{
        speed = size / ($1 + $2 + 0.005)
        printf "%-22s %8.0f %8.1f%s\n", shape, speed, $3 / 1000, speed < floor ? "  too slow" : ""
        exit speed < floor
    }' "$work/time" || status=1
done
exit "$status"
