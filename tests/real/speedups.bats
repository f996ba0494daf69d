#!/usr/bin/env bats
# Every kernel of the examples and the project fixtures, with all speed-ups off and as by default.

load ../lib/common

setup() {
    isolate
    need_program icpx ocloc
    export SYCL_CC_CACHE_DIR=$BATS_FILE_TMPDIR/cache SYCL_CC_PROFILE=portable,pvc,bmg-g21
    export SYCL_CC_VERBOSE=on
}

# finish FOLDER SWITCH OBJECT...: links, and leaves the images and the program's output in FOLDER.
finish() {
    mkdir "$1"
    SYCL_CC_GRAPH=$2 SYCL_CC_CACHE=$2 run -0 sycl-c++ "${@:3}" -o app
    if [ "$2" = on ]; then
        has 'graph: running' 'split: pvc,bmg-g21 built apart'
        lacks 'graph: not used' 'cache: bypass'
    else
        lacks 'graph: ' 'split: ' 'cache: hit' 'cache: miss'
    fi
    "$(icpx -print-prog-name=clang-offload-extract)" -q "--stem=$1/image" app
    ./app >"$1/output"
}

# same_results SOURCE OBJECT...
same_results() {
    SYCL_CC_GRAPH=off run -0 sycl-c++ -c "$1" -o on.o -DON_DEVICE -Xclang -fsycl-unique-prefix=pinned
    mv on.o off.o
    lacks 'graph: ' 'passes: '
    finish off off off.o "${@:2}"

    run -0 sycl-c++ -c "$1" -o on.o -DON_DEVICE -Xclang -fsycl-unique-prefix=pinned
    has 'graph: running' 'spir64_gen is shared'
    lacks 'graph: not used' 'run again'
    finish on on on.o "${@:2}"
    has 'cache: miss for '{llvm-spirv,opencl-aot,ocloc}

    run -0 sycl-c++ -c "$1" -o on.o -DON_DEVICE -Xclang -fsycl-unique-prefix=pinned
    has 'cache: hit for the '{spir64,spir64_x86_64,spir64_gen,host}' pass'
    cmp off.o on.o
    finish cached on on.o "${@:2}"
    has 'cache: hit for '{llvm-link,sycl-post-link,llvm-spirv,opencl-aot,ocloc}
    lacks 'cache: miss' 'sycl-cc: run: '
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
    [ "$(cat on/output)" = "square: 49" ]
}
