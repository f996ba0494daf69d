# Comparing what sycl-cc builds with what the bare compiler does.
# shellcheck shell=bash
# shellcheck disable=SC2034,SC2154 # bats sets $output; test files read the rest.

T3=-fsycl-targets=spir64,spir64_x86_64,spir64_gen
# The compiler's prefix is random, and the user's beats it.
PINNED=(-Xclang -fsycl-unique-prefix=pinned)

# like_bare TARGETS ARGS...: the objects of both link to the same bytes. Leaves sycl-cc's decisions
# in $output.
like_bare() {
    local who link=("$1")
    "${SYCL_CC_COMPILER:-icpx}" -fsycl -fPIC -c "$@" "${PINNED[@]}" -o bare.o
    SYCL_CC_VERBOSE=on run -0 sycl-c++ -fPIC -c "$@" "${PINNED[@]}" -o ours.o
    output=$(grep -E '^sycl-cc: (passes|graph: not)' <<<"$output" || true)
    cmp -s bare.o ours.o && return
    [[ $1 != *spir64_gen* ]] || link+=(-Xsycl-target-backend=spir64_gen '-device pvc')
    for who in bare ours; do
        SYCL_CC_JOURNAL='' sycl-c++ -shared "${link[@]}" $who.o -o $who.so >/dev/null
    done
    cmp bare.so ours.so
}

# Prints the symbols that the device code for triple $2 in the object $1 defines.
device_symbols() {
    readelf -p .tgtsym "$1" 2>/dev/null | sed -n "s/.* sycl-$2[^.]*\.//p"
}
