#!/usr/bin/env bats
# The self-test that decides whether a compiler's passes are shared, and `verify` on real passes.
# shellcheck disable=SC2016,SC2030,SC2031 # Scripts expand in the wrappers.

load ../lib/common
load ../lib/bare
load ../lib/copies
load ../lib/kernels

setup() {
    isolate
    need_program icpx jq
    export SYCL_CC_CHECK=off SYCL_CC_CACHE=off
    printf '%s\n' "$LAUNCH" 'class k; void f(float *p) { launch<k>([=] { *p = *p * p[1] + p[2]; }); }' >k.cpp
}

# Puts a copy of sycl-cc on PATH whose self-test.yaml is changed by the sed script $1.
own_rules() {
    mkdir -p own/share/sycl-cc
    cp -R "$BUILD"/{bin,libexec} own/ && cp -R "$ROOT"/{configs,targets} own/share/sycl-cc/
    sed -i "$1" own/share/sycl-cc/configs/self-test.yaml
    PATH=$PWD/own/bin:$PATH
}

# No compiler is listed, any pass counts as slow, and the one slow source is left out.
QUICK='/: icpx 20/d; /^passed:/d; s/^\(after-milliseconds:\).*/\1 0/; /kernels.cpp/d'

# other_front_end SCRIPT: makes the compiler one whose clang is a script, which the plan runs too.
# SCRIPT may change the arguments of a pass.
other_front_end() {
    local clang=$PWD/other/bin/compiler/clang++
    copy_compiler other
    mv "$clang" "$clang-real"
    cat >"$clang" <<END
#!/bin/bash
[ "\$1" = -cc1 ] || exec -a "\$0" "\$0-real" -no-canonical-prefixes "\$@"
$1
exec "\$0-real" "\$@"
END
    chmod 755 "$clang"
    export SYCL_CC_COMPILER=$clang
}

DIFFERS='case "$*" in *"-triple spir64_gen"*) set -- "$@" -fno-inline ;; esac'

@test "each compiler that is listed as having passed does pass" {
    need_variable TEST_OLDER_COMPILERS
    own_rules '/: icpx 20/d; /^passed:/d'
    local compiler digests=()
    for compiler in icpx ${TEST_OLDER_COMPILERS//:/ }; do
        SYCL_CC_COMPILER=$compiler SYCL_CC_VERBOSE=on SYCL_CC_CACHE=on sycl-cc --doctor --json >report 2>log
        grep 'self-test: passed' log
        jq -e '.speedups | all(.used)' report
        digests+=("$(jq -r .front_end_digest report)")
    done
    [ "$(printf '%s\n' "${digests[@]}" | sort)" = \
        "$(sed -n 's/^  \(.*\): icpx 20.*/\1/p' "$ROOT/configs/self-test.yaml" | sort)" ]
}

@test "an unknown compiler is tested once, by one of several compiles, and then shares" {
    own_rules "$QUICK"
    export SYCL_CC_VERBOSE=on
    seq 6 | xargs -P 6 -I '{}' sh -c "sycl-c++ $T3 -c k.cpp -o {}.o 2>{}.log"
    [ "$(cat ./?.log | grep -c 'self-test: passed')" = 1 ]
    grep -q 'has not had its self-test yet' ./?.log
    run -0 sycl-c++ "$T3" -c k.cpp
    has 'spir64_gen is shared'
    lacks self-test
    cmp k.o 1.o
}

@test "neither a configure check nor a quick compile starts the test" {
    own_rules '/: icpx 20/d; /^passed:/d; s/^\(after-milliseconds:\).*/\1 600000/'
    run -0 sycl-c++ --sycl-cc-verbose "$T3" -c k.cpp
    has 'has not had its self-test yet'
    lacks 'self-test: '
    own_rules "$QUICK"
    printf '%s\n' 'cmake_minimum_required(VERSION 3.20)' 'project(p CXX)' 'include(CheckIncludeFileCXX)' \
        'check_include_file_cxx(cstddef FOUND)' >CMakeLists.txt
    SYCL_CC_JOURNAL=$PWD/journal SYCL_CC_PROFILE=portable CXX=sycl-c++ CXXFLAGS=-fsycl cmake -B build
    grep -q share-untested journal
    run -0 sycl-c++ --sycl-cc-verbose "$T3" -c k.cpp
    has 'self-test: passed'
}

@test "a compiler whose targets differ fails the test, never shares, and --doctor says so" {
    own_rules "$QUICK"
    other_front_end "$DIFFERS"
    run -0 sycl-cc --doctor
    has 'share-passes    not used' 'failed the self-test' 'graph           in use'
    run -0 sycl-c++ --sycl-cc-verbose "$T3" -c k.cpp
    has 'graph: running' 'spir64_gen runs on its own: this compiler failed the self-test'
}

@test "options that a new compiler passes by itself are known once it has passed" {
    own_rules "$QUICK"
    copy_compiler other
    echo '-Xclang -fno-spell-checking' >>other/bin/icpx.cfg.new && mv other/bin/icpx.cfg{.new,}
    export SYCL_CC_COMPILER=$PWD/other/bin/icpx
    sycl-c++ "$T3" -c k.cpp
    run -0 sycl-c++ --sycl-cc-verbose "$T3" -c k.cpp -o again.o
    has -fno-spell-checking 'spir64_gen is shared'
}

@test "verify names a pass that differs although the self-test did not see it" {
    own_rules "$QUICK"
    other_front_end "case \"\$*\" in *k.cpp*) $DIFFERS ;; esac"
    sycl-c++ "$T3" -c k.cpp
    SYCL_CC_VERIFY=on run -1 sycl-c++ "$T3" -c k.cpp
    has 'the pass over k.cpp for spir64_gen (shared) differs' '[verify-failed]' ', at byte '
    [ ! -e k.o ]
}

@test "verify passes a right build, with shared passes, a device list and the cache" {
    need_program ocloc opencl-aot
    echo 'int main() {}' >main.cpp
    export SYCL_CC_PROFILE=portable,pvc,bmg-g21 SYCL_CC_VERIFY=on SYCL_CC_VERBOSE=on SYCL_CC_CACHE=on
    run -0 sycl-c++ -fsycl -MD k.cpp main.cpp
    has '(shared) agrees' '(skipped) agrees' '(built device by device) agrees'
    run -0 sycl-c++ -fsycl k.cpp main.cpp
    has 'opencl-aot for spir64_x86_64 (from the cache) agrees'
}

@test "verify lets the host pass give a skipped pass's warning or error" {
    export SYCL_CC_VERIFY=on
    echo 'int f() {}' >plain.cpp
    run -0 sycl-c++ --sycl-cc-verbose -fsycl "$T3" -c plain.cpp
    has '(skipped) agrees' -Wreturn-type
    echo 'int twice, twice;' >plain.cpp
    run -1 sycl-c++ -fsycl "$T3" -c plain.cpp
    has redefinition
    lacks verify-failed
}

@test "verify finds a warning that only a skipped pass would give" {
    own_rules "$QUICK"
    other_front_end 'case "$*" in *-fsycl-is-device*quiet.cpp*) set -- "$@" -Wall ;; esac'
    echo 'int f(); static const int registered = f();' >quiet.cpp
    sycl-c++ -fsycl -c quiet.cpp
    SYCL_CC_VERIFY=on run -1 sycl-c++ -fsycl -c quiet.cpp
    has '(skipped) differs' "unused variable 'registered'"
}

@test "verify finds an error that only a skipped pass would give" {
    own_rules "$QUICK"
    other_front_end 'case "$*" in *-fsycl-is-device*quiet.cpp*) set -- "$@" -Werror=unused ;; esac'
    echo 'int f(); static const int registered = f();' >quiet.cpp
    sycl-c++ "$T3" -c k.cpp
    SYCL_CC_VERIFY=on run -1 sycl-c++ -fsycl -c quiet.cpp
    has '(skipped) differs' 'status 0 where'
}
