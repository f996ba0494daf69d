#!/usr/bin/env bats
# The cache of device-link steps, on the real tools.
# shellcheck disable=SC2030,SC2031 # Each test has its own environment.

load ../lib/common
load ../lib/copies

setup() {
    isolate
    need_program icpx ocloc
    export SYCL_CC_VERBOSE=on
}

# Links the object $1 in a new folder $2 and extracts its images there.
link_in() {
    mkdir "$2" && cp "$1" "$2/main.o" && cd "$2" || return
    run -0 sycl-c++ main.o -o app
    "$(icpx -print-prog-name=clang-offload-extract)" -q --stem=image app
    cd .. && [ -s "$2/image.0" ]
}

# Every cached step of the profile misses once, then hits from another folder with the same images.
caches() {
    local tool image
    sycl-c++ -c "$EXAMPLES/tiny.cpp"
    link_in tiny.o first
    for tool; do has "cache: miss for $tool"; done
    SYCL_CC_GRAPH=${SECOND_GRAPH:-on} link_in tiny.o second
    for tool; do has "cache: hit for $tool"; done
    # The driver that compiles the table of images asks for its folder.
    output=$(grep -v 'miss for clang, .*variable PWD' <<<"$output")
    lacks 'cache: miss' 'cache: bypass'
    for image in first/image.*; do cmp "$image" "second/${image#*/}"; done
}

@test "ocloc and opencl-aot hit from another folder, without the graph too" {
    SYCL_CC_PROFILE=cpu,pvc SECOND_GRAPH=off caches ocloc opencl-aot
    second/app
}

@test "ptxas and lld hit from another folder" {
    need_variable CUDA_PATH HIP_DEVICE_LIB_PATH
    SYCL_CC_PROFILE=sm_80,gfx90a caches ptxas lld
}

@test "an edited kernel, a variable and another ocloc each miss" {
    need_variable TEST_OLD_OCLOC
    export SYCL_CC_PROFILE=tgllp
    caches ocloc
    IGC_ForceOCLSIMDWidth=16 link_in tiny.o variable
    has 'cache: miss for ocloc'
    PATH=$TEST_OLD_OCLOC:$PATH link_in tiny.o older
    has 'cache: miss for ocloc'
    sed 's/\*out = 0/*out = 2/' "$EXAMPLES/tiny.cpp" >edited.cpp
    sycl-c++ -c edited.cpp
    link_in edited.o edited
    has 'cache: miss for ocloc'
    run ! cmp -s first/image.0 edited/image.0
}

@test "-fno-sycl-rdc merges the compiler's device libraries once, and again when one changes" {
    need_program jq
    unset SYCL_CC_VERBOSE
    copy_compiler oneapi
    export SYCL_CC_COMPILER=$PWD/oneapi/bin/icpx SYCL_CC_PROFILE=pvc SYCL_CC_JOURNAL=$PWD/journal
    local command=(sycl-c++ -fno-sycl-rdc -c "$EXAMPLES/tiny.cpp")
    "${command[@]}" && mv tiny.o first.o
    "${command[@]}"
    cmp tiny.o first.o
    jq -se 'map(select(.tool == "llvm-link" and .served == "hit")) | length > 0' journal
    sycl-cc --cache-stats --json | jq -e '.hits == .misses and .links.hits > 2'
    rm oneapi/lib/libsycl-crt.bc && echo damaged >oneapi/lib/libsycl-crt.bc
    run ! "${command[@]}"
    has libsycl-crt.bc
}
