#!/usr/bin/env bash
# The edit loop on workload/, in wall time, from the third edit on. The edits change a kernel's
# constant, add host code, and add a line above the kernel, in turn.
# Usage: edits.sh [EDITS]
set -euo pipefail
# shellcheck source=../lib/bench.bash
. "$(dirname "$0")/../lib/bench.bash"
edits=${1:-6}
cp -r "$TESTS/bench/workload/." .
export SYCL_CC_JOURNAL=$work/journal
compile=(-O2 -g -DDIRECTIONS=12 -MD -c lorenz.cpp)

edit() {
    case $((++serial % 3)) in
    0) sed -i "s/step = [0-9.]*f/step = 0.0${serial}1f/" lorenz.cpp ;;
    1) echo "int host$serial() { return $serial; }" >>lorenz.cpp ;;
    2) sed -i "s/^struct Lorenz/int above$serial;\n&/" lorenz.cpp ;;
    esac
}

# row PROFILE OPTION...: the options give the bare compiler the same targets.
row() {
    local round bare ratios=()
    for ((round = 0; round < 3 + edits; round++)); do
        edit
        ((round != 3)) || rm journal
        ((round < 3)) || { measure 1 icpx "${@:2}" "${compile[@]}" -o bare.o && bare=$wall; }
        SYCL_CC_PROFILE=$1 measure 1 sycl-c++ -fsycl "${compile[@]}"
        ((round < 3)) || ratios+=("$(ratio "$bare" "$wall")")
    done
    echo "$1: a median of $(printf '%s\n' "${ratios[@]}" | sort -n | sed -n "$(((edits + 1) / 2))p") times as fast as icpx;" \
        "$(jq -rs 'map(select((.kind | test("-pass")) and .served != "shared")) |
            "\(map(select(.served == "forked" and (.paused | not))) | length) of \(length) passes forked from an earlier pause"' journal)"
}

serial=0
row jit -fsycl
row portable,pvc "${T3[@]}"
