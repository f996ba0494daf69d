#!/usr/bin/env bash
# Tries the main features with five releases of icpx, and rewrites the table in
# man/sycl-cc-compilers.7. Exits with 1 if something failed without an explanation.
# shellcheck disable=SC2317 # The features are called through the table.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
page=$root/man/sycl-cc-compilers.7
saxpy=$root/tests/examples/saxpy.cpp
common=$root/tests/projects/common

"$root/tests/toolchain/install.sh" matrix
eval "$("$root/tests/toolchain/install.sh" env)"
mapfile -t compilers < <(tr : '\n' <<<"$TEST_OLDER_COMPILERS" | tac && echo "$TEST_MATRIX_COMPILER" && command -v icpx)

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
for name in $(compgen -e SYCL_CC_); do unset "$name"; done
unset MAKEFLAGS MFLAGS MAKELEVEL LD_LIBRARY_PATH
PATH=$(realpath "${TEST_BUILD:-$root/build}")/bin:$PATH
export XDG_CONFIG_HOME=$work/config XDG_CACHE_HOME=$work/cache

# Each row is a title and a command, which runs under set -e in an empty folder.
features=(
    "JIT program runs|runs jit"
    "CPU program runs|runs cpu"
    "Intel GPUs: pvc, bmg-g21|builds pvc bmg-g21"
    "NVIDIA: sm_80, CUDA 12|builds sm_80"
    "NVIDIA: sm_90, CUDA 13|with_cuda13 builds sm_90"
    "NVIDIA: sm_80 and sm_90|builds sm_80 sm_90"
    "AMD: gfx90a|builds gfx90a"
    "AMD: gfx90a and gfx1100|builds gfx90a gfx1100"
    "All five families|builds spir64 spir64_x86_64 pvc sm_80 gfx90a"
    "C program links a SYCL archive|links_archive"
    "Missing CPU runtime is named|names_runtime"
    "Failure of ocloc is explained|explains_ocloc"
    "Device-only header in depfile|lists_device_header"
    "Job graph|runs_graph"
    "Cached device link|hits_cache"
    "Shared device pass|shares_pass"
    "--offload-new-driver|runs cpu --offload-new-driver"
)

runs() {
    local source=$saxpy
    # icpx 2022.2 has the header only under its old name.
    if [[ $SYCL_CC_COMPILER == *icpx-2022* ]]; then
        source=saxpy.cpp
        sed 's,<sycl/sycl.hpp>,<CL/sycl.hpp>,' "$saxpy" >"$source"
    fi
    sycl-c++ "--sycl-cc-profile=$1" "${@:2}" "$source" -o program
    [ "$(./program)" = "saxpy: ok" ]
}

builds() {
    local name
    sycl-cc "--sycl-cc-profile=$(IFS=, && echo "$*")" "$common"/{main.c,square.cpp} -o program
    sycl-cc --inspect program >contents
    for name in Square "$@"; do grep -w -- "$name" contents; done
}

with_cuda13() {
    CUDA_PATH=$TEST_CUDA13 "$@"
}

links_archive() {
    sycl-cc -c "$common"/{main.c,square.cpp}
    ar rc libsquare.a square.o
    sycl-cc main.o -L. -lsquare -o program
    sycl-cc --inspect program | grep Square
}

# refuses CODE ARGUMENT...
refuses() {
    if sycl-cc "${@:2}" "$common"/{main.c,square.cpp} 2>refusal; then return 1; fi
    grep -F "[$1]" refusal || { cat refusal && return 1; }
}

names_runtime() {
    mkdir none
    OCL_ICD_VENDORS=$PWD/none OCL_ICD_FILENAMES='' refuses opencl-cpu-runtime-missing --sycl-cc-profile=cpu
}

explains_ocloc() {
    refuses ocloc-invalid-option -fsycl-targets=spir64_gen -Xs "-device pvc -no-such-option"
}

lists_device_header() {
    touch device.h
    printf '#ifdef __SYCL_DEVICE_ONLY__\n#include "device.h"\n#endif\n' >source.cpp
    sycl-c++ -MD -MF source.d -c source.cpp
    grep device.h source.d
}

runs_graph() {
    SYCL_CC_VERBOSE=on builds spir64 spir64_x86_64
    speed_up graph running
}

hits_cache() {
    sycl-cc --sycl-cc-profile=pvc -c "$common"/{main.c,square.cpp}
    sycl-cc --sycl-cc-profile=pvc main.o square.o -o first
    sycl-cc --sycl-cc-profile=pvc --sycl-cc-verbose=on main.o square.o -o second
    speed_up cache 'hit'
}

shares_pass() {
    # This runs the self-test, if the compiler is not known to pass it.
    sycl-cc --doctor >/dev/null || true
    SYCL_CC_VERBOSE=on builds spir64 pvc
    speed_up passes '.* is shared'
}

# speed_up LAYER TEXT: the log says that LAYER took effect. If not, its reason is passed on.
speed_up() {
    grep -q "^sycl-cc: $1: $2" log && return
    sed -nE "/^sycl-cc: $1: /{s/^sycl-cc: $1: ([^:]*: )?/left out: /p;q}" log
    return 1
}

# Prints why the feature that wrote log $1 was refused or left out.
reason() {
    sed -nE '/^sycl-cc: error: .*\[[a-z0-9-]+\]$/{s/.*\[(.*)\]$/\1/p;q}; /^left out: /{p;q}' "$1"
}

declare -A numbers
notes=() failed=0
heading=Feature
for compiler in "${compilers[@]}"; do
    heading+=$'\t'$("$compiler" --version | sed -nE '1s/.* Compiler ([0-9]+\.[0-9]+).*/\1/p')
done
rows=()
for feature in "${features[@]}"; do
    row=${feature%%|*}
    read -ra command <<<"${feature#*|}"
    for compiler in "${compilers[@]}"; do
        cd "$(mktemp -d -p "$work")"
        # In the background, because set -e is off in a command whose status is tested.
        SYCL_CC_COMPILER=$compiler "${command[@]}" >log 2>&1 &
        if wait $!; then
            cell=yes
        elif why=$(reason log) && [ -n "$why" ]; then
            if [ -z "${numbers[$why]:-}" ]; then
                notes+=("$why")
                numbers[$why]=${#notes[@]}
            fi
            cell="no (${numbers[$why]})"
        else
            cell=FAILS failed=1
            { echo "${feature%%|*}, with $compiler:" && tail -20 log; } >&2
        fi
        row+=$'\t'$cell
    done
    echo "$row"
    rows+=("$row")
done

{
    printf '%s\n' .TS "lb lb lb lb lb lb" "l l l l l l." "$heading" _ "${rows[@]//-/\\-}" .TE
    for why in "${notes[@]}"; do
        echo ".IP (${numbers[$why]}) 5"
        if [[ $why == *' '* ]]; then echo "$why"; else echo ".B sycl\\-cc \\-\\-explain ${why//-/\\-}"; fi
    done
    echo .PP
    echo "The tools were ocloc $(ocloc --version), $(for cuda in "$CUDA_PATH" "$TEST_CUDA13"; do
        "$cuda/bin/ptxas" --version | sed -nE 's/.*release ([0-9.]+),.*/CUDA \1,/p'
    done | xargs) and the device libraries of ROCm 6.4."
} >"$work/table"
sed -i -e "/^\.\\\\\" Start of/r $work/table" -e '/^\.\\" Start of/,/^\.\\" End of/{//!d}' "$page"
printf '%s\n' "${notes[@]}" | nl
exit "$failed"
