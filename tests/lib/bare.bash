# Comparing what sycl-cc builds with what the bare compiler does.
# shellcheck shell=bash
# shellcheck disable=SC2034,SC2154 # bats sets $output; test files read the rest.

T3=-fsycl-targets=spir64,spir64_x86_64,spir64_gen
# The compiler's prefix is random, and the user's beats it.
PINNED=(-Xclang -fsycl-unique-prefix=pinned)

# like_bare TARGETS ARGS...: both give the same object. Leaves sycl-cc's decisions in $output.
like_bare() {
    "${SYCL_CC_COMPILER:-icpx}" -fsycl -fPIC -c "$@" "${PINNED[@]}" -o bare.o
    SYCL_CC_VERBOSE=on run -0 sycl-c++ -fPIC -c "$@" "${PINNED[@]}" -o ours.o
    output=$(grep -E '^sycl-cc: (passes|graph: not)' <<<"$output" || true)
    cmp bare.o ours.o
}

# Prints the symbols that the device code for triple $2 in the object $1 defines.
device_symbols() {
    readelf -p .tgtsym "$1" 2>/dev/null | sed -n "s/.* sycl-$2[^.]*\.//p"
}
