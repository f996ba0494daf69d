#!/usr/bin/env bats
# A link costs what has changed.
# shellcheck disable=SC2030,SC2031 # Each test has its own environment.

load ../lib/common
load ../lib/kernels

setup() {
    isolate
    need_program icpx ocloc opencl-aot jq
    export SYCL_CC_PROFILE=portable,pvc SYCL_CC_JOURNAL=$PWD/journal
    busy_program >busy.cpp
}

link() { rm -f journal && sycl-c++ "$@" -o app >/dev/null; }
# Prints the tools that the last link really ran.
tools_run() { jq -rs 'map(select(.served == "ran") | .tool) | unique | join(" ")' journal; }

@test "a relink runs only ld, with every compiler that the graph serves" {
    need_variable TEST_OLDER_COMPILERS
    local compiler
    for compiler in icpx ${TEST_OLDER_COMPILERS//:/ }; do
        export SYCL_CC_COMPILER=$compiler
        sycl-c++ -c busy.cpp
        link busy.o && mv app first
        link busy.o
        [ "$(tools_run)" = 'ld script' ]
        cmp app first
    done
}

@test "an edit to host code costs no device link, and an edit to a kernel does" {
    sycl-c++ -c busy.cpp && link busy.o
    echo 'int host_only = 1;' >>busy.cpp
    sycl-c++ -c busy.cpp && link busy.o
    run -0 tools_run
    lacks llvm-link sycl-post-link llvm-spirv ocloc opencl-aot
    nm app | grep -q host_only
    sed -i 's/o\[3\]/o[4]/' busy.cpp
    sycl-c++ -c busy.cpp && link busy.o
    run -0 tools_run
    has llvm-link sycl-post-link llvm-spirv ocloc opencl-aot
}

@test "plain objects reach only ld, in their order, and give the compiler's program" {
    unset SYCL_CC_PROFILE
    sycl-c++ -c busy.cpp
    local n objects=()
    for n in {1..12}; do
        # The order decides which weak definition wins, and where each array lies.
        icx -x c -c - -o "p $n.o" <<<"__attribute__((weak)) int first = $n; int array${n}[$n] = {1};"
        objects+=("p $n.o")
    done
    link "${objects[@]:0:1}" busy.o
    local steps
    steps=$(wc -l <journal)
    set -- "${objects[@]:4:4}" -lm busy.o "${objects[@]:0:4}" -Wl,--start-group "${objects[@]:8}" -Wl,--end-group
    link "$@" --sycl-cc-rpath=off
    [ "$(wc -l <journal)" -le "$steps" ]
    icpx -fsycl "$@" -o bare
    cmp app bare
}

@test "an object that gains a kernel under its old name, size and time is seen" {
    unset SYCL_CC_PROFILE
    sycl-c++ -c busy.cpp -o with.o
    icx -x c -c - -o other.o <<<'int other;'
    icx -x c -c - -o changing.o <<<'int main(void) { return 0; }'
    truncate -r with.o changing.o && touch -r with.o changing.o
    link -fsycl other.o changing.o
    cp -p with.o changing.o
    link -fsycl other.o changing.o
    sycl-cc --inspect app --require jit
}
