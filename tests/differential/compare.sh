#!/usr/bin/env bash
# Checks that `sycl-c++ -### ARGS` gives the same plan, messages and exit status as
# `icpx -fsycl -### ARGS`, for COUNT generated command lines from number SEED on.
# A command that runs backends gains options that -### leaves out, so the plan of the command that
# --sycl-cc-dry-run prints is compared too, with each stand-in taken for its tool.
# Then both really build it, and must end with the same status and leave files of the same names.
# Usage: compare.sh SEED COUNT     To repeat line N alone: compare.sh N 1
#
# These changes, which sycl-cc(1) lists, are kept out of the comparison:
#   - the added rpath (turned off) and the paths of CUDA and ROCm (given to both);
#   - C sources, which sycl-cc compiles as C, and objects for targets other than spir64, which
#     choose the link's targets (neither is generated);
#   - icpx's warning #10163 that a response file with a byte order mark "appears to be non-text",
#     which it goes on to read all the same;
#   - a nested @file whose name has a backslash escape, which only sycl-cc can open.
set -euo pipefail
export LC_ALL=C

here=$(cd "$(dirname "$0")" && pwd)
build=$(realpath "${TEST_BUILD:-$here/../../build}")
# shellcheck source=generate.bash
source "$here/generate.bash"

if [[ $# != 2 || ! $1$2 =~ ^[0-9]+$ ]]; then
    echo "usage: compare.sh SEED COUNT" >&2
    exit 2
fi
seed=$1 count=$2
hint="see tests/toolchain/install.sh env"
toolkits=("--cuda-path=${CUDA_PATH:?$hint}" "--rocm-device-lib-path=${HIP_DEVICE_LIB_PATH:?$hint}")

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/tmp" "$work/files"
cd "$work/files"
for name in $(compgen -e SYCL_CC_); do unset "$name"; done
export TMPDIR=$work/tmp XDG_CONFIG_HOME=$work/config XDG_CACHE_HOME=$work/cache SYCL_CC_RPATH=off

icpx -fsycl -c "$here/../examples/tiny.cpp" -o tiny.o
ar rcs tiny.a tiny.o
for stem in "${STEMS[@]}"; do
    for suffix in "${SOURCE_SUFFIXES[@]}" txt; do : >"$stem.$suffix"; done
    cp tiny.o "$stem.o"
    cp tiny.a "lib$stem.a"
    mkdir "$stem.d"
done

# Numbers each random name by its first use, so that two files are not taken for one.
normalise() {
    awk -v hex='[0-9a-f]' 'BEGIN { random = "(-|uid)" hex hex hex hex hex hex "+" } {
        while (match($0, random)) {
            name = substr($0, RSTART, RLENGTH)
            if (!(name in numbers)) numbers[name] = ++count
            printf "%s<%d>", substr($0, 1, RSTART - 1), numbers[name]
            $0 = substr($0, RSTART + RLENGTH)
        }
        print
    }'
}

plan() {
    local status=0
    "$@" >"$work/output" 2>&1 </dev/null || status=$?
    sed '/warning #10163/d' "$work/output" | normalise
    echo "exit $status"
}

# Drops the folders of the tools that have stand-ins, and our additions to a recorded command line.
without_standins() {
    local tools=("$standins"/*) IFS='|' text=${1//"-B $standins -gen-reproducer=off "/}
    sed -E "s/ -###//g; s#\"[^\" ]*/(${tools[*]##*/})\"#\"\\1\"#g" <<<"$text"
}

# Runs the command in a copy of the folder, and prints its status and the files that are there then.
built() {
    cp -a "$work/files" "$work/copy" && cd "$work/copy"
    local status=0
    "$@" >/dev/null 2>"$work/messages" </dev/null || status=$?
    echo "exit $status"
    ((status)) || find . -type f | normalise | sed 's/<[0-9]*>//g' | sort
    cd "$work" && rm -rf copy
}

standins=$build/libexec/sycl-cc/tools
different=0 refused=0 with_standins=0 graphs=0
for ((line = seed; line < seed + count; line++)); do
    generate $((line * 2654435761))
    theirs=$(plan icpx "${implied[@]}" "${toolkits[@]}" -### "${words[@]}")
    ours=$(plan "$build/bin/sycl-c++" "${toolkits[@]}" -### "${words[@]}")
    [[ $theirs == *"exit 0" ]] || refused=$((refused + 1))
    shown=$("$build/bin/sycl-c++" --sycl-cc-dry-run "${toolkits[@]}" "${words[@]}" 2>&1) ||
        [[ $theirs != *"exit 0" ]] || ours="the dry run failed: $shown"
    if [[ $ours == "$theirs" && $shown == *"-B$standins"* ]]; then
        with_standins=$((with_standins + 1))
        theirs=$(without_standins "$theirs")
        ours=$(without_standins "$(plan sh -c "$shown -###")")
    fi
    if [[ $ours == "$theirs" && $theirs == *"exit 0" ]]; then
        theirs=$(built icpx "${implied[@]}" "${toolkits[@]}" "${words[@]}")
        # The repairs that make a build succeed are ours alone, and so is the verdict on a link.
        ours=$(SYCL_CC_VERBOSE=on SYCL_CC_CHECK=off SYCL_CC_REPAIR=off \
            built "$build/bin/sycl-c++" "${toolkits[@]}" "${words[@]}")
        if grep -q '^sycl-cc: graph: running' "$work/messages"; then graphs=$((graphs + 1)); fi
        if grep -qE 'error: .*\[(link-target-mismatch|lost-kernels)' "$work/messages"; then ours=$theirs; fi
    fi
    if [[ $ours != "$theirs" ]]; then
        different=$((different + 1))
        echo "line $line differs: ${words[*]@Q}"
        find . -name '*.rsp' -exec tail -v {} +
        echo
        diff <(tr ' ' '\n' <<<"$theirs") <(tr ' ' '\n' <<<"$ours") | head -n 40 || true
        grep -as -m 5 ': error: ' "$work/messages" || true
    fi
    rm -rf ./*.rsp "${TMPDIR:?}"/*
done
echo "$count command lines compared, $different different; the compiler refused $refused;" \
    "$with_standins had stand-ins; $graphs ran as a graph"
((different == 0))
