#!/usr/bin/env bash
# Edits generated programs, and compiles each version under `verify` with the compiler paused.
# Usage: edits.sh SEED COUNT     Each of COUNT programs gets four edits.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
seed=${1:?usage: edits.sh SEED COUNT} count=${2:?usage: edits.sh SEED COUNT}
# shellcheck source=generate.bash
source "$here/generate.bash"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
for name in $(compgen -e SYCL_CC_); do unset "$name"; done
PATH=$(realpath "${TEST_BUILD:-$here/../../build}")/bin:$PATH
export XDG_CONFIG_HOME=$work/config XDG_CACHE_HOME=$work/cache XDG_RUNTIME_DIR=$work
export SYCL_CC_JOURNAL=$work/journal SYCL_CC_PCH=on SYCL_CC_VERIFY=on
cd "$work"
seq -f 'extern int pad%01000g;' 2000 >large.h

differing=0
for ((program = seed; program < seed + count; program++)); do
    RANDOM=$program
    mkdir "$work/$program" && cd "$work/$program"
    generate_program
    for round in 0 1 2 3 4; do
        ((round == 0)) || { edit_program && echo "int round$round;" >>source.cpp; }
        status=0
        sycl-c++ -fsycl "${flags[@]}" -MD -c source.cpp >log 2>&1 || status=$?
        if ((status > 1)) || grep -aqE 'verify-failed|internal error' log; then
            echo "program $program, edit $round: ${flags[*]:4}" && grep -a -A 1 verify-failed log | head -n 2
            differing=$((differing + 1))
        fi
    done
    cd "$work" && rm -r "${work:?}/$program"
done
jq -rs --arg compiles $((4 * count)) --arg differing $differing 'map(select(.served == "forked" and (.kind | test("-pass")))) |
    "\($compiles) edited compiles: \(length) passes forked, \(map(select(.paused | not)) | length) of them " +
    "from an earlier pause; \($differing) differ"' journal
((differing == 0))
