#!/usr/bin/env bats
# The commands of the README and the recipes, as they are printed. Those that need a server are in
# remote-cache.bats and remote-run.bats.

load ../lib/common
load ../lib/manual

setup() {
    isolate
    need_program icpx ocloc cmake make
    export XDG_CACHE_HOME=$BATS_FILE_TMPDIR/cache
    cp "$EXAMPLES/tiny.cpp" prog.cpp
    printf '%s\n' 'cmake_minimum_required(VERSION 3.21)' 'project(prog C CXX)' \
        'add_executable(prog prog.cpp)' >CMakeLists.txt
}

built_for() { sycl-cc --inspect "${2:-build/prog}" --require "$1"; }

@test "the first recipe, and then that for editors" {
    follow DESCRIPTION
    built_for portable,pvc
    echo 'int divide(int a) { int zero = 0; return a / zero; }' >>prog.cpp
    echo 'Checks: clang-analyzer-core.*' >.clang-tidy
    follow "EDITORS AND ANALYSERS"
    has "Division by zero"
}

@test "the toolchain file" {
    need_variable CUDA_PATH
    follow "The toolchain file"
    built_for portable,sm_90
}

@test "the launcher" {
    follow "As a launcher"
    built_for portable
}

@test "the alias prefix" {
    sed -i '1a set(CMAKE_CXX_COMPILER icpx)' CMakeLists.txt
    follow "BUILDS THAT NAME THEIR COMPILER"
    built_for portable
}

@test "Open MPI and MPICH" {
    need_program mpicxx.openmpi mpicxx.mpich
    local number=0 kind
    mkdir bin
    for kind in openmpi mpich; do
        ln -sf "$(command -v mpicxx.$kind)" bin/mpicxx
        rm -f prog
        follow "MPI WRAPPERS" $((++number)) env PATH="$PWD/bin:$PATH"
        built_for portable prog
    done
}

@test "Meson and make" {
    need_program meson
    printf '%s\n' "project('prog', 'cpp')" "executable('prog', 'prog.cpp')" >meson.build
    follow "MESON AND MAKE"
    built_for jit
    echo 'prog: prog.o' >Makefile
    follow "MESON AND MAKE" 2
    built_for jit prog
}

@test "the CI job" {
    follow "A CI JOB"
    has "Slowest sources"
}

@test "the README's commands" {
    need_variable CUDA_PATH HIP_DEVICE_LIB_PATH
    echo 'prog: prog.o' >Makefile
    # shellcheck disable=SC2016 # These are Markdown's backquotes.
    sed -n '/^## Use it/,/^## [^U]/p' "$ROOT/README.md" | sed -n '/^```sh/,/^```$/{/^```/!p}' >readme.sh
    run -0 bash -e readme.sh
    has "will start and find a device" "Slowest sources"
    built_for portable,bmg-g21,sm_90,gfx90a prog
}
