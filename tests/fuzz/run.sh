#!/usr/bin/env bash
# Runs the fuzzers side by side. What they find is left in BUILD/found; keep it in corpus/NAME.
# Usage: run.sh BUILD SECONDS NAME...     With 0 seconds, only replays the corpus.
set -euo pipefail
build=$1 seconds=$2
shift 2
corpus=$(dirname "$0")/corpus
limit=-max_total_time=$seconds
[ "$seconds" -gt 0 ] || limit=-runs=0

declare -A pids
for name; do
    mkdir -p "$build/corpus/$name" "$build/found"
    "$build/bin/fuzz-$name" "$limit" -timeout=25 -max_len=16384 -print_final_stats=1 \
        "-artifact_prefix=$build/found/$name-" "$build/corpus/$name" "$corpus/$name" \
        >"$build/$name.log" 2>&1 &
    pids[$name]=$!
done
status=0
for name; do
    if wait "${pids[$name]}"; then
        echo "fuzz $name: $(awk '/number_of_executed_units/ { print $2 }' "$build/$name.log") runs, no fault"
    else
        tail -n 40 "$build/$name.log"
        echo "fuzz $name: FAILED; see $build/$name.log"
        status=1
    fi
done
exit "$status"
