#!/usr/bin/env bash
# options.sh [OPTION...]: adds each option of icpx that reaches its front end to those OPTIONs, and
# compiles in two checkouts under a prefix map. Prints what became of it in the second:
#
#   hit      and `verify` agrees
#   missed   though the files are equal, with the words that parse/cc1_options.c may lack
#   differs  the files name their checkout
#   refused  the compile fails, or has no passes
#   WRONG    `verify` objects to a hit; the script then fails
#
# TEST_COMPILER chooses another compiler.
set -euo pipefail

compiler=${TEST_COMPILER:-icpx}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
base=(-fsycl -O2 -c "$@")
export SYCL_CC_COMPILER=$compiler SYCL_CC_CACHE_DIR=$work/cache SYCL_CC_PROFILE=${SYCL_CC_PROFILE:-jit}
export SYCL_CC_CHECK=off SYCL_CC_PCH=off LC_ALL=C
sample=$(cd "${0%/*}" && pwd)/options

# A folder with the sources, since some options overwrite or delete those.
checkout() { mkdir -p "$1/build" && cp "$sample"/* "$1"; }

# The words of the front end's commands, less the names that differ in each run.
front_end_words() (
    checkout "$work/plan" && cd "$work/plan"
    "$compiler" "${base[@]}" sample.cpp -### "$@" >log 2>&1 </dev/null && ! grep -q error: log || exit 0
    grep -F '"-cc1"' log | grep -o '"[^"]*"' | grep -Ev '^"[+]|/|uid|sample' | sort -u
)

candidates() {
    local option
    "$compiler" --autocomplete=- | cut -f1 | grep -Ev '^(-[WR]|-+(help|print|save|gen-)|$)' |
        while read -r option; do
            if [[ $option != *= ]]; then
                echo "$option"
            else
                { "$compiler" "--autocomplete=$option" | grep . || echo 8; } | sed "s/^/$option/;4q"
            fi
        done
}

# compile CHECKOUT OPTION
compile() (
    checkout "$1" && cd "$1/build"
    SYCL_CC_JOURNAL=$1/journal timeout 100 sycl-c++ "${base[@]}" "$1/sample.cpp" "$2" \
        "-ffile-prefix-map=$1=." >"$1/log" 2>&1 </dev/null
)

served() { touch "$1/journal" && jq -sr 'map(select(.kind | test("-pass")).served) | unique | join(" ")' "$1/journal"; }

verdict() {
    local one=$work/one other=$work/other-checkout
    rm -rf "$one" "$other"
    if ! SYCL_CC_VERBOSE=on compile "$one" "$1" || [ -z "$(served "$one")" ]; then
        echo refused
    elif ! SYCL_CC_VERIFY=on compile "$other" "$1"; then
        grep -m1 'from the cache.*verify-failed' "$other/log" | sed 's/^/WRONG /' | grep . || echo refused
    elif [ "$(served "$other")" = hit ]; then
        echo hit
    elif diff -r "$one/build" "$other/build" >/dev/null; then
        echo missed "$(sed -n 's/.*stays with its folder, because of //p' "$one/log" | sed 's/ *-ivfsoverlay .*//' | sort -u | xargs)"
    else
        echo differs
    fi
}

declare -A seen=([$(front_end_words | cksum)]=1 [$(cksum </dev/null)]=1)
status=0
while read -r option; do
    words=$(front_end_words "$option" | cksum) || continue
    [ -z "${seen[$words]:-}" ] || continue
    seen[$words]=1
    result=$(verdict "$option")
    printf '%s\t%s\n' "$option" "$result"
    [[ $result != WRONG* ]] || status=1
done < <(candidates)
exit $status
