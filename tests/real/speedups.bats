#!/usr/bin/env bats
# Every kernel of the examples and the project fixtures, with all speed-ups off and all on.

load ../lib/common

setup() {
    isolate
    need_program icpx ocloc
    export SYCL_CC_CACHE_DIR=$BATS_FILE_TMPDIR/cache SYCL_CC_PROFILE=portable,pvc,bmg-g21
}

# finish FOLDER SWITCH OBJECT...: links, and leaves the images and the program's output in FOLDER.
finish() {
    mkdir "$1"
    SYCL_CC_GRAPH=$2 SYCL_CC_CACHE=$2 sycl-c++ "${@:3}" -o app
    "$(icpx -print-prog-name=clang-offload-extract)" -q "--stem=$1/image" app
    ./app >"$1/output"
}

# same_results SOURCE OPTION-OR-OBJECT...
same_results() {
    local switch
    for switch in off on; do
        SYCL_CC_GRAPH=$switch SYCL_CC_PCH=$switch sycl-c++ -c "$1" -o $switch.o -DON_DEVICE \
            -Xclang -fsycl-unique-prefix=pinned
        finish $switch $switch $switch.o "${@:2}"
    done
    finish cached on on.o "${@:2}"
    [ -s off/image.2 ]
    diff -r off on
    diff -r off cached
}

@test "tiny.cpp" {
    same_results "$EXAMPLES/tiny.cpp"
}

@test "saxpy.cpp" {
    same_results "$EXAMPLES/saxpy.cpp"
    [ "$(cat on/output)" = "saxpy: ok" ]
}

@test "features.cpp" {
    same_results "$EXAMPLES/features.cpp"
    [ "$(cat on/output)" = "features: 39 43" ]
}

@test "the kernel that all project fixtures share" {
    sycl-cc -c "$ROOT/tests/projects/common/main.c"
    same_results "$ROOT/tests/projects/common/square.cpp" main.o
    [ -s on/output ]
}
