#!/usr/bin/env bats
# ccache and sccache in front of sycl-cc, where projects put them.
# shellcheck disable=SC2030,SC2031 # Each test has its own environment.

load ../lib/common
load ../lib/kernels

setup() {
    isolate
    need_program icpx ccache opencl-aot ocloc
    need_variable TEST_NEW_CCACHE
    export CCACHE_DIR=$PWD/objects SYCL_CC_JOURNAL=$PWD/journal
    mkdir project
    busy_program >project/a.cpp
    # ccache distrusts a file that is as young as the compile.
    touch -d '1 hour ago' project/a.cpp
}

teardown() { [ -z "${SCCACHE_SERVER_UDS:-}" ] || "$TEST_SCCACHE" --stop-server; }

# builds PROFILE COMMAND...: the command says nothing, and its object is for exactly PROFILE.
builds() {
    rm -f a.o a.d journal
    run -0 "${@:2}" -MD -MF a.d -c project/a.cpp -o a.o
    [ -z "$output" ]
    grep -q project/a.cpp a.d
    sycl-c++ --sycl-cc-profile="$1" --sycl-cc-journal= -c project/a.cpp -o own.o
    diff <(sycl-cc --inspect a.o --json | jq '[.files[].targets[].target]') \
        <(sycl-cc --inspect own.o --json | jq '[.files[].targets[].target]')
}

# follows_settings COMMAND...: through a new file, a changed file, and a variable.
follows_settings() {
    rm -rf project/.sycl-cc.yaml "$CCACHE_DIR"
    builds jit "$@"
    echo 'profile: portable' >project/.sycl-cc.yaml
    builds portable "$@"
    echo 'profile: jit,pvc' >project/.sycl-cc.yaml
    builds jit,pvc "$@"
    SYCL_CC_PROFILE=cpu builds cpu "$@"
    builds jit,pvc "$@"
}

was_a_hit() { run ! grep -s '"kind":"host-pass"' journal; }

@test "ccache as a launcher follows the settings, and hits when they return" {
    local ccache
    for ccache in ccache "$TEST_NEW_CCACHE"; do
        follows_settings "$ccache" sycl-c++
        was_a_hit
    done
}

@test "so does ccache under the compiler's name" {
    mkdir links && ln -s "$(command -v ccache)" links/sycl-c++
    follows_settings env PATH="$PWD/links:$PATH" sycl-c++
    was_a_hit
}

@test "no mode of ccache returns an object of other settings" {
    local mode
    for mode in CCACHE_NODIRECT=1 CCACHE_DEPEND=1 CCACHE_NOCPP2=1 "CCACHE_DEPEND=1 CCACHE_IGNOREHEADERS=$ROOT" \
        'CCACHE_DEPEND=1 CCACHE_SLOPPINESS=time_macros,include_file_mtime,include_file_ctime'; do
        echo "$mode"
        # shellcheck disable=SC2086 # A mode is words.
        follows_settings env $mode ccache sycl-c++
    done
}

@test "a plain source follows a profile's flags through ccache" {
    echo 'int width = WIDTH;' >a.cpp && touch -d '1 hour ago' a.cpp
    local width
    for width in 4 8; do
        echo "compile-flags: [-DWIDTH=$width]" >"$width.yaml"
        SYCL_CC_PROFILE=$width.yaml ccache sycl-c++ -c a.cpp -o ours.o
        icpx "-DWIDTH=$width" -c a.cpp -o bare.o
        cmp ours.o bare.o
    done
}

@test "sccache follows the settings" {
    need_variable TEST_SCCACHE
    export SCCACHE_SERVER_UDS=$BATS_TEST_TMPDIR/socket SCCACHE_DIR=$PWD/objects2
    "$TEST_SCCACHE" --start-server 3>&-
    follows_settings "$TEST_SCCACHE" sycl-c++
    was_a_hit
}

@test "on a miss, the compile finds the preprocessor's text that ccache has asked for" {
    SYCL_CC_PROFILE=portable,pvc ccache sycl-c++ -fsycl -O2 -g -MD -MT a.o -MF a.d -c project/a.cpp -o a.o
    jq -se 'map(select(.kind == "other" and .tool == "clang" and .source) | .served) | sort == ["hit", "hit", "hit", "ran", "ran", "ran", "ran"]' journal
}
