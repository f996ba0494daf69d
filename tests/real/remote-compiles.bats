#!/usr/bin/env bats
# Passes in the remote cache.
# shellcheck disable=SC2030,SC2031 # Each test has its own environment.

load ../lib/common
load ../lib/compile-cache
load ../lib/copies
load ../lib/kernels
load ../lib/manual
load ../lib/servers

setup() {
    isolate_with_source
    need_program python3
    start_odd_server
    export SYCL_CC_REMOTE_CACHE=$ODD SYCL_CC_PROFILE=portable SERVERS=$PWD
}

teardown() { stop_servers "$SERVERS"; }

# Compiles as a machine with an empty cache would. Leaves the methods of its requests in $requests.
afresh() {
    local before
    before=$(wc -l <"$ODD_LOG")
    rm -rf "$XDG_CACHE_HOME"
    compile "$@"
    requests=$(tail -n +$((before + 1)) "$ODD_LOG" | cut -d' ' -f1 | xargs)
}

downloads() { afresh "$@" && passes_are 'all(.served == "remote-hit")'; }
builds() { afresh "$@" && passes_are 'any(.served == "ran")'; }

@test "a compile that hits costs two requests, gives its depfile and warnings, and is then local" {
    echo '#warning mind the gap' >>late/value.h
    builds -MD
    [ "$requests" = "GET PUT PUT" ]
    mv a.o first.o && mv a.d first.d
    downloads -MD
    [ "$requests" = "GET GET" ]
    has "mind the gap"
    cmp a.o first.o
    cmp a.d first.d
    SYCL_CC_REMOTE_CACHE='' hits -MD
}

@test "so does one that builds its own images" {
    need_program opencl-aot ocloc
    export SYCL_CC_PROFILE=portable,pvc
    builds -fno-sycl-rdc
    downloads -fno-sycl-rdc
    jq -se 'map(select(.served == "remote-hit").tool) | contains(["sycl-post-link", "ocloc", "opencl-aot"])' \
        "$SYCL_CC_JOURNAL"
    # Beside its two go two for each set of device libraries.
    [ "$requests" = "GET GET GET GET GET GET" ]
}

@test "a header that changes, or newly shadows another, is a miss that downloads no blob" {
    builds
    echo '#define VALUE 2' >early/value.h
    builds
    [ "$requests" = "GET PUT PUT" ]
    rm early/value.h
    downloads
    [ "$requests" = "GET GET" ]
}

@test "another user's checkout hits under a prefix map, and an object with paths does not" {
    local map=-ffile-prefix-map
    builds -g "$map=$PWD=."
    builds -g
    cp -r . ../other && cd ../other
    HOME=/nonexistent USER=other LOGNAME=other downloads -g "$map=$PWD=."
    builds -g
}

@test "the compiler may lie elsewhere, with or without NDEBUG" {
    local options
    move_compiler ../here && cp -al ../here ../elsewhere
    export SYCL_CC_PROFILE=jit
    cp "$EXAMPLES/saxpy.cpp" a.cpp
    for options in -DNDEBUG -UNDEBUG; do
        SYCL_CC_COMPILER=${PWD%/*}/here/bin/icpx builds $options
        SYCL_CC_COMPILER=${PWD%/*}/elsewhere/bin/icpx downloads $options
        passes_are 'all(.missed != "compiler-folder")'
    done
}

@test "a pass that has shown where the compiler lies is not shared, and the time report has the cure" {
    local program folder
    move_compiler ../second
    echo '#include <cassert>
        inline auto lambda() { return [] {}; }
        inline void check(int a) { assert(a); }
        #ifdef MEASURE
        inline int measure() { return sizeof __FILE__; }
        #endif' >../second/include/shows.h
    cp -al ../second ../the-third
    export SYCL_CC_PROFILE=jit
    # In all but the first, only the length of the path reaches the object.
    for program in '#include <shows.h>
            void g(int a) { check(a); }' \
        '#define MEASURE
            #include <shows.h>
            int length = measure();' \
        'extern "C" [[noreturn]] void _exit(int);
            extern "C" [[gnu::always_inline]] inline void
            __assert_fail(const char *, const char *file, unsigned, const char *) noexcept {
                _exit(__builtin_strlen(file));
            }
            #include <shows.h>
            void g(int a) { check(a); }' \
        '#include <shows.h>
            int length;
            struct any { template <class T> operator T *() { length = sizeof __func__; return 0; } };
            decltype(lambda()) *pointer = any();'; do
        echo "$program" >a.cpp
        for folder in second the-third; do
            SYCL_CC_COMPILER=${PWD%/*}/$folder/bin/icpx builds -O2 -w
        done
        run -0 sycl-cc --time-report "$SYCL_CC_JOURNAL"
        has "compiler-folder: add -ffile-prefix-map=/" /the-third=/compiler
    done
}

@test "the recipe for other folders shares a CMake project between two users of oneAPI" {
    need_program cmake
    local machine compiler
    export CXX=sycl-c++ SYCL_CC_PROFILE=jit CMAKE_BUILD_TYPE=RelWithDebInfo ONEAPI_ROOT
    for machine in first second-one; do
        mkdir "../$machine" && cd "../$machine"
        ONEAPI_ROOT=$(realpath "../$machine-oneapi") compiler=$ONEAPI_ROOT/compiler/2025.3
        mkdir -p "$ONEAPI_ROOT"/{compiler,tbb/{include,lib}} && move_compiler "$compiler"
        export CPATH=$ONEAPI_ROOT/tbb/include
        export LD_LIBRARY_PATH=$compiler/lib:$ONEAPI_ROOT/tbb/lib:/home/$machine/lib
        cp "$EXAMPLES/saxpy.cpp" .
        printf '%s\n' 'cmake_minimum_required(VERSION 3.20)' 'project(p CXX)' \
            'add_executable(saxpy saxpy.cpp)' >CMakeLists.txt
        rm -rf "$XDG_CACHE_HOME"
        PATH=$compiler/bin:$PATH follow "A CACHE FOR CI OR A TEAM" 2
        rm -f "$SYCL_CC_JOURNAL"
        PATH=$compiler/bin:$PATH SYCL_CC_VERIFY=on cmake --build build
    done
    passes_are 'all(.served == "remote-hit")'
}

@test "a result that is only local is uploaded, once" {
    SYCL_CC_REMOTE_CACHE='' compile
    hits
    hits
    [ "$(grep -c ^PUT "$ODD_LOG")" = 2 ]
    downloads
}

@test "a result whose files the server has refused is uploaded later" {
    start_odd_server --refuse-first-upload
    export SYCL_CC_REMOTE_CACHE=$ODD
    compile
    has 413
    sycl-cc --doctor
    hits
    downloads
}

@test "no local folder is needed, to upload or to download" {
    export SYCL_CC_CACHE_DIR=/dev/null/cache
    builds
    downloads
}

@test "a server that damages what it holds changes no byte" {
    start_odd_server --damage
    export SYCL_CC_REMOTE_CACHE=$ODD
    builds
    builds
    lacks sycl-cc:
}

@test "a call without a server does not load libcurl" {
    need_program strace
    opened() { ASAN_OPTIONS=detect_leaks=0 strace -e trace=openat sycl-c++ -fsycl -Ilate -c a.cpp; }
    run -0 opened
    has libcurl
    SYCL_CC_REMOTE_CACHE='' run -0 opened
    lacks libcurl
}
