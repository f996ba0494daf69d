#!/usr/bin/env bash
# Fails one write, rename or close of a compile or a link, in the temporary, cache or output folder.
# The run must give the right result or a status other than 0, and the next run must be right.
# Usage: write-failures.sh SEED COUNT    COUNT calls chosen at random, or `all` for each in turn
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=../lib/kernels.bash
source "$here/../lib/kernels.bash"
RANDOM=${1:?usage: write-failures.sh SEED COUNT}
count=${2:?usage: write-failures.sh SEED COUNT}

work=$(realpath "$(mktemp -d)")
trap 'rm -rf "$work"' EXIT
for name in $(compgen -e SYCL_CC_); do unset "$name"; done
PATH=$(realpath "${TEST_BUILD:-$here/../../build}")/bin:$PATH
# With one job, the calls come in the same order each time.
export TMPDIR=$work/disk/tmp SYCL_CC_CACHE_DIR=$work/disk/cache XDG_CONFIG_HOME=$work/config \
    SYCL_CC_PROFILE=${PROFILE:-jit,cpu,pvc} SYCL_CC_JOBS=1
mkdir -p "$TMPDIR" "$work/disk/out"
cc -D_GNU_SOURCE -pthread "$here/fail-call.c" -o "$work/fail-call"
cd "$work/disk/out"
busy_program >"$work/busy.cpp"

# A cache that knows the tools, and has no result for busy.cpp.
sed 's/busy/other/g' "$work/busy.cpp" >"$work/other.cpp"
sycl-c++ -MD -c "$work/other.cpp" && sycl-c++ other.o >/dev/null
mv "$SYCL_CC_CACHE_DIR" "$work/checks"

reset() {
    rm -rf result result.d "$SYCL_CC_CACHE_DIR"
    cp -a "$work/checks" "$SYCL_CC_CACHE_DIR"
}

links_alike() {
    local name
    for name in result "$work/right"; do
        cp "$name" "$work/linked.o"
        sycl-c++ "$work/linked.o" -o "$work/from-${name##*/}" >/dev/null || return
    done
    cmp -s "$work/from-result" "$work/from-right"
}

# A compile that cannot share a pass runs it, which gives other bytes for the same code.
is_right() {
    { cmp -s result "$work/right" || { [ -e "$work/right.d" ] && links_alike; }; } &&
        { [ ! -e "$work/right.d" ] || cmp -s result.d "$work/right.d"; }
}

# icpx asks gcc through a temp file which start files to link, and without an answer takes those for a
# program at a fixed address. It makes such a program in either case, so both results are right.
link_without_answer() {
    mkdir "$work/silent" && ln -s /bin/true "$work/silent/gcc"
    PATH=$work/silent:$PATH sycl-c++ "$work/busy.o" -o result && mv result "$work/also-right"
    sycl-c++ "$work/busy.o" -o result
    [ "$(traits result)" = "$(traits "$work/also-right")" ] && "$work/also-right"
}

traits() {
    cp "$1" "$work/program"
    readelf -hd "$work/program" | grep -E 'Type:|NEEDED|FLAGS'
    sycl-cc --inspect "$work/program"
}

# try_calls COMMAND...: leaves the right result in $work/right.
try_calls() {
    local calls call chosen status
    reset && "$@" >/dev/null && reset
    calls=$("$work/fail-call" 0 "$work/disk/" "$@" | sed -nE 's/^fail-call: ([0-9]+).*/\1/p')
    cp result "$work/right"
    if [ -e result.d ]; then cp result.d "$work/right.d"; else rm -f "$work/right.d"; fi
    if [ "$count" = all ]; then
        mapfile -t chosen < <(seq "$calls")
    else
        chosen=() && for ((call = 0; call < count / 2; call++)); do chosen+=($((RANDOM % calls + 1))); done
    fi
    for call in "${chosen[@]}"; do
        reset
        status=0
        "$work/fail-call" "$call" "$work/disk/" "$@" >"$work/log" 2>&1 || status=$?
        ((status != 125)) || { cat "$work/log" && exit 1; }
        runs=$((runs + 1)) refused=$((refused + (status != 0)))
        if ((status == 0)) && cmp -s result "$work/also-right"; then
            other_start=$((other_start + 1))
        elif ((status == 0)) && ! is_right; then
            wrong=$((wrong + 1)) && echo "call $call: status 0 and a wrong result; $(tail -1 "$work/log")"
        fi
        if ! "$@" >"$work/next" 2>&1 || grep '^sycl-cc: ' "$work/next" || ! is_right; then
            wrong=$((wrong + 1)) && echo "call $call: the next run is wrong; $(tail -1 "$work/log")"
        fi
    done
}

runs=0 refused=0 wrong=0 other_start=0
try_calls sycl-c++ -MD -MF result.d -c "$work/busy.cpp" -o result
cp "$work/right" "$work/busy.o"
link_without_answer
try_calls sycl-c++ "$work/busy.o" -o result
echo "$runs failed calls: $refused ended in an error, $other_start took the other start files, $wrong wrong"
((wrong == 0))
