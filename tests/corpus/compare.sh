#!/usr/bin/env bash
# The differential corpus: compiles generated programs cold, again, and after an edit, with default
# settings, and compares the status, the messages, the depfile and the object with bare icpx's.
# Usage: compare.sh SEED COUNT     To repeat program N alone, and keep it: KEEP=1 compare.sh N 1
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
seed=${1:?usage: compare.sh SEED COUNT} count=${2:?usage: compare.sh SEED COUNT}
# shellcheck source=generate.bash
source "$here/generate.bash"
work=$(mktemp -d)
if [ -n "${KEEP:-}" ]; then echo "in $work"; else trap 'rm -rf "$work"' EXIT; fi
compiler=${SYCL_CC_COMPILER:-icpx}
for name in $(compgen -e SYCL_CC_); do unset "$name"; done
PATH=$(realpath "${TEST_BUILD:-$here/../../build}")/bin:$PATH
export XDG_CONFIG_HOME=$work/config XDG_CACHE_HOME=$work/cache SYCL_CC_COMPILER=$compiler
export SYCL_CC_JOURNAL=$work/journal LC_ALL=C
cd "$work"
seq -f 'extern int pad%01000g;' 2000 >large.h

# compile NAME COMMAND...: leaves the files NAME.*. The compiler's unique prefix is random, so both
# get one prefix where the program uses it.
compile() {
    local status=0 pinned=()
    ! grep -qs 'device_global\|sycl.hpp' ./*.h source.cpp system/library.h ||
        pinned=(-Xclang -fsycl-unique-prefix=pinned)
    rm -f out.o out.d
    "${@:2}" -fsycl "${flags[@]}" "${pinned[@]}" -MD -c source.cpp -o out.o >"$1.log" 2>&1 || status=$?
    echo "$status" >"$1.status"
    # A warning of several passes is shown once, and sycl-cc's own advice comes last.
    sed -E 's/\x1b\[[0-9;]*m//g; /^sycl-cc: /,$d' "$1.log" |
        { grep -aE 'warning: |error: |remark: ' || true; } | sort -u >"$1.messages"
    ((status != 0)) || { mv out.o "$1.o" && tr -s ' \\\n' '\n' <out.d | sort -u >"$1.headers"; }
}

# same_after OPTION...: whether objcopy with those options makes the two objects equal.
same_after() {
    objcopy "$@" bare.o bare.part 2>/dev/null && objcopy "$@" ours.o ours.part && cmp -s bare.part ours.part
}

# Prints what differs, the gravest first.
difference() {
    cmp -s bare.status ours.status || { echo status && return; }
    cmp -s bare.messages ours.messages || { echo messages && return; }
    [ "$(<bare.status)" = 0 ] || return 0
    ! grep -qv '^/tmp/' <(comm -23 bare.headers ours.headers) || { echo depfile && return; }
    ! cmp -s bare.o ours.o || return 0
    if [[ ${flags[*]} == *-flto* ]]; then
        # The host's debug information, which names temporary files, cannot be stripped from bitcode.
        [[ " ${flags[*]}" == *' -g'* ]] || echo bitcode
    elif [ "$(readelf -p .tgtsym bare.o 2>&1 | grep -o 'sycl-.*')" != "$(readelf -p .tgtsym ours.o 2>&1 | grep -o 'sycl-.*')" ]; then
        echo 'device symbols'
    elif ! same_after --strip-debug '--remove-section=__CLANG_OFFLOAD_BUNDLE__*'; then
        echo 'host code'
    elif [[ " ${flags[*]}" != *' -g'* ]] || ! same_after --strip-debug; then
        echo 'device modules'
    fi
}

# Returns 1 after printing a difference.
try_program() {
    local round found
    generate_program
    for round in cold again edited; do
        [ $round != edited ] || edit_program
        [ $round = again ] || compile bare "$compiler"
        compile ours sycl-c++
        found=$(difference)
        if [ $round = again ] && [ -z "$found" ] && [ -e cold.o ] && ! cmp -s cold.o ours.o; then
            found='bytes of equal builds'
        fi
        [ -z "$found" ] || { echo "program $1, $round: other $found: ${flags[*]:4}" && return 1; }
        [ $round != cold ] || [ ! -e ours.o ] || cp ours.o cold.o
    done
    [ "$(<bare.status)" = 0 ] || ((++refused))
}

differing=0 refused=0
for ((program = seed; program < seed + count; program++)); do
    RANDOM=$program
    mkdir "$work/$program" && cd "$work/$program"
    try_program $program || ((++differing))
    cd "$work"
    [ -n "${KEEP:-}" ] || rm -r "${work:?}/$program"
done
served() { grep -c "\"served\": *\"$1\"" journal || true; }
echo "$count programs, of which the compiler refuses $refused;" \
    "$(served shared) passes shared, $(served skipped) skipped; $differing differ"
((differing == 0))
