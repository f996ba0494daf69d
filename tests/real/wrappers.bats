#!/usr/bin/env bats
# Scripts in front of the real compiler.
# shellcheck disable=SC2016,SC2030,SC2031 # Scripts expand in the wrappers.

load ../lib/common
load ../lib/fake

setup() {
    isolate
    need_program icpx jq
    ICPX=$(command -v icpx)
    export ICPX SYCL_CC_COMPILER=$PWD/site/icpx
    echo 'const char *built = __DATE__; int release = __INTEL_LLVM_COMPILER, sycl = SYCL_LANGUAGE_VERSION;' >a.cpp
}

release() {
    sycl-c++ --sycl-cc-verbose -c a.cpp 2>&1 | sed -nE 's/^sycl-cc: compiler: .*Compiler ([0-9]+\.[0-9]).*/\1/p'
}

@test "a variable, a second script or the folder may pick the release" {
    need_variable TEST_OLDER_COMPILERS
    local older=${TEST_OLDER_COMPILERS%%:*}
    program site/icpx <<<"exec '$PWD/second'"' "$@"'
    program second <<<'[ ! -e .release ] || RELEASE=$(cat .release); exec "${RELEASE:-$ICPX}" "$@"'
    [ "$(release)" = 2025.3 ]
    [ "$(RELEASE=$older release)" = 2025.1 ]
    echo "$older" >.release
    [ "$(release)" = 2025.1 ]
    program second <<<'exec "$ICPX" "$@"'
    [ "$(release)" = 2025.3 ]
    run -0 sycl-c++ --sycl-cc-verbose -c a.cpp
    has 'graph: running'
    lacks 'probe: '
}

@test "the steps of the graph get the variables that the script sets" {
    program site/icpx <<<'export SOURCE_DATE_EPOCH=86400; exec "$ICPX" "$@"'
    run -0 sycl-c++ --sycl-cc-verbose -c a.cpp
    has 'graph: running'
    grep -a 'Jan  2 1970' a.o
}

@test "a script that does more than the graph can is left to run the compiler" {
    echo 'int broken' >broken.cpp
    program site/icpx <<<'"$ICPX" "$@" || exit 42'
    run -42 sycl-c++ --sycl-cc-verbose -fsycl -c broken.cpp
    has 'graph: not used: the compiler is a script that does not end in an exec'
    program site/icpx <<<'umask 002; exec "$ICPX" "$@"'
    sycl-c++ -c a.cpp
    [ "$(stat -c %a a.o)" = 664 ]
    program site/icpx <<<'exec env -i PATH="$PATH" TMPDIR="$TMPDIR" SOURCE_DATE_EPOCH=86400 "$ICPX" "$@"'
    sycl-c++ -c a.cpp
    grep -a 'Jan  2 1970' a.o
}

@test "the tools are those that the script makes the compiler find" {
    need_program ocloc
    program tools/ocloc <<<"touch '$PWD/used'; exec '$(command -v ocloc)'"' "$@"'
    local line
    for line in "PATH='$PWD/tools':"'$PATH exec "$ICPX" "$@"' 'exec "$ICPX" "$@" '"'-B$PWD/tools'"; do
        program site/icpx <<<"$line"
        SYCL_CC_PROFILE=pvc SYCL_CC_CHECK=off sycl-c++ "$EXAMPLES/tiny.cpp"
        rm used
    done
}

@test "a list of devices stays whole for a script that looks at it" {
    need_program ocloc
    program tools/ocloc <<<'case "$*" in *bmg*) set -- "$@" -options -cl-opt-disable ;; esac'"
exec '$(command -v ocloc)'"' "$@"'
    unset SYCL_CC_COMPILER
    PATH=$PWD/tools:$PATH SYCL_CC_PROFILE=pvc,bmg-g21 run -0 sycl-c++ --sycl-cc-verbose "$EXAMPLES/tiny.cpp"
    has 'built together: a script may treat them differently'
}

@test "ccache behind the launcher follows the script too" {
    need_program ccache
    export CCACHE_DIR=$PWD/ccache SYCL_CC_LAUNCHER=ccache
    program site/icpx <<<'exec "$ICPX" "$@" @site.rsp'
    echo 'int NAME;' >b.cpp
    local name
    for name in first second second; do
        echo -DNAME=$name >site.rsp
        sycl-c++ -fsycl -c b.cpp
        nm b.o | grep -w $name
        sycl-c++ -c b.cpp
        nm b.o | grep -w $name
    done
    run -0 ccache --print-stats
    has $'\ncache_miss\t2'
}
