#!/usr/bin/env bats
# Passes in the remote cache.
# shellcheck disable=SC2030,SC2031 # Each test has its own environment.

load ../lib/common
load ../lib/compile-cache
load ../lib/copies
load ../lib/kernels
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

@test "the compiler may lie elsewhere, unless the pass may have seen where" {
    local first second=$PWD/elsewhere
    first=$(dirname "$(runtime_folder)")
    # Real files, since a pass depends on where a link leads.
    copy_tree "$first" "$second"
    export SYCL_CC_PROFILE=jit
    cp "$EXAMPLES/saxpy.cpp" a.cpp
    builds -DNDEBUG
    SYCL_CC_COMPILER=$second/bin/icpx downloads -DNDEBUG

    # Only the length of the path reaches the object.
    echo 'inline int length() { return sizeof __FILE__; }' >"$second/include/shows.h"
    cp -al "$second" third
    echo '#include <shows.h>
        int f() { return length(); }' >a.cpp
    SYCL_CC_COMPILER=$second/bin/icpx builds -O2
    SYCL_CC_COMPILER=$PWD/third/bin/icpx builds -O2
    SYCL_CC_COMPILER=$second/bin/icpx builds -g "-ffile-prefix-map=$second=/icpx"
    SYCL_CC_COMPILER=$PWD/third/bin/icpx downloads -g "-ffile-prefix-map=$PWD/third=/icpx"
}

@test "a result that is only local is uploaded, once" {
    SYCL_CC_REMOTE_CACHE='' compile
    hits
    hits
    [ "$(grep -c ^PUT "$ODD_LOG")" = 2 ]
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
