#!/usr/bin/env bash
# Times single compiles of workload/ with -O2 -g, through sycl-cc with its default settings and with
# bare icpx. The two take turns, and each figure is a mean, since the median jumps when a shared
# machine changes between a fast and a slow state.
# Usage: compiles.sh [ROUNDS]
set -euo pipefail
export LC_ALL=C

here=$(cd "$(dirname "$0")" && pwd)
rounds=${1:-3}
eval "$("$here/../toolchain/install.sh" env)"
PATH=$(realpath "${TEST_BUILD:-$here/../../build}")/bin:$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
for name in $(compgen -e SYCL_CC_) $(compgen -e CCACHE_); do unset "$name"; done
unset MAKEFLAGS MFLAGS MAKELEVEL SOURCE_DATE_EPOCH
export XDG_CONFIG_HOME=$work/config XDG_CACHE_HOME=$work/cache CCACHE_DIR=$work/ccache
cp -r "$here/workload" "$work/" && cd "$work/workload"

T3='-fsycl -fsycl-targets=spir64,spir64_x86_64,spir64_gen'
flags=(-O2 -g -DDIRECTIONS=12 -MD -c)

# sample FILE SOURCE COMMAND: appends CPU seconds and the KiB of the largest process to FILE.
sample() {
    echo "// $RANDOM" >>"$2"
    rm -f out.o
    # shellcheck disable=SC2086 # The command is words.
    /usr/bin/time -f '%U %S %M' -o usage $3 "${flags[@]}" "$2" -o out.o
    awk '{ print $1 + $2, $3 }' usage >>"$1"
}

mean() {
    awk '{ seconds += $1; kib += $2 } END { print seconds / NR, kib / NR }' "$1"
}

# row TITLE GOAL SOURCE THEIRS OURS [BEFORE]: BEFORE runs ahead of each of our compiles.
row() {
    local round
    rm -f theirs ours
    for ((round = 0; round < rounds; round++)); do
        sample theirs "$3" "$4"
        ${6:-true}
        sample ours "$3" "$5"
    done
    echo "$(mean theirs) $(mean ours)" | awk -v title="$1" -v goal="$2" '{
        printf "%-44s %6.2f %6.2f %6.2fx %6.2fx %-6s %5.2fx\n", title, $1, $3, $1 / $3, goal,
            ($1 / $3 >= goal ? "met" : "MISSED"), $4 / $2 }'
}

# With one slot no host pass starts early, as in a clean build.
export SYCL_CC_JOBS=1
ours='sycl-c++ --sycl-cc-profile=portable,pvc'
sample /dev/null statistics.cpp "$ours"
printf '%-44s %6s %6s %7s %7s %-6s %6s\n' 'CPU seconds' icpx ours speed goal '' memory
row 'Kernels, T3' 1.7 lorenz.cpp "icpx $T3" "$ours"
row 'No SYCL, T3, against icpx without -fsycl' 0.8 report.cpp icpx "$ours"
row 'One target, nothing to share or reuse' 0.952 lorenz.cpp 'icpx -fsycl' sycl-c++
row 'A miss, against cache: off' 0.952 lorenz.cpp "$ours --sycl-cc-cache=off" "$ours"
row 'A miss of ccache in front, against none' 0.87 lorenz.cpp "$ours" "ccache $ours" \
    'ccache --clear --zero-stats' | grep -E '[0-9]x'
# No pass is skipped under -g.
flags=(-O2 -MD -c)
row 'No SYCL but -fsycl, against none, without -g' 0.8 report.cpp icpx "$ours -fsycl"
