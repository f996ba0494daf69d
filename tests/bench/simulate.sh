#!/usr/bin/env bash
# Replays the journal of one link as if its ocloc and opencl-aot steps had more cores.
# Usage: simulate.sh JOURNAL SECONDS-ADDED-TO-A-STEP CORES...
# The slowest step starts first, on the core that is free first. What ran before the first of
# these steps and after the last is taken as it was measured.
set -euo pipefail
for cores in "${@:3}"; do
    jq -rs --argjson added "$2" --argjson cores "$cores" '
        def finish: .start_us + .wall_us;
        def seconds: . / 1e5 | round / 10;
        map(select(.kind == "backend" and (.tool | test("^(ocloc|opencl-aot)$")))) as $slow
        | (($slow | map(.start_us) | min) - (map(.start_us) | min)
            + (map(finish) | max) - ($slow | map(finish) | max)) as $local
        | ($slow | map(.wall_us + $added * 1e6) | sort | reverse) as $steps
        | (reduce $steps[] as $step ([range($cores) | 0]; sort | .[0] += $step) | max) as $spread
        | "\($cores) cores: \($local + $spread | seconds) s; \($steps | length) steps, "
            + "the longest \($steps[0] | seconds) s; \($local | seconds) s stay on this machine"' "$1"
done
