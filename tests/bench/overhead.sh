#!/usr/bin/env bash
# What sycl-cc adds to a call, in front of a compiler that exits at once. The backend tools are
# the real ones, and their checks are remembered.
set -euo pipefail
build=${TEST_BUILD:-$PWD/build}
real=$(dirname "$(command -v icpx)")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

mkdir -p bin/compiler include
ln -s "$real/opencl-aot" bin/opencl-aot
ln -s "$real/compiler/lld" bin/compiler/lld
ln -s "$real/../lib" lib
cc -O2 -static -x c - -o bin/icpx <<EOF
#include <stdio.h>
#include <string.h>
int main(int argc, char **argv)
{
    if (argc > 1 && !strcmp(argv[1], "--version"))
        puts("Intel(R) oneAPI DPC++/C++ Compiler 2025.3.2\nInstalledDir: $work/bin/compiler");
}
EOF
cp bin/icpx bin/icx
# With inputs that exist, the job graph asks for a plan before it leaves the work to the compiler.
touch a.c a.cpp a.o
export PATH=$work/bin:$PATH SYCL_CC_CACHE_DIR=$work/cache
read -r bare _ < <("$build/bin/bench-overhead" icpx -c a.cpp)

measure() {
    local title=$1 goal=$2 ms kib
    shift 2
    "$@"
    read -r ms kib < <("$build/bin/bench-overhead" "$@")
    awk -v t="$title" -v ms="$ms" -v bare="$bare" -v kib="$kib" -v goal="$goal" \
        'BEGIN { printf "%-34s %5.2f ms (goal %s)  %4.1f MB (goal 10)\n", t, ms - bare, goal, kib / 1024 }'
}

echo "Time added to a call, median of 501; the bare compiler takes $bare ms"
measure "C compile, passed on" 2 "$build/bin/sycl-cc" -c a.c
measure "SYCL compile" 5 "$build/bin/sycl-c++" -c a.cpp
measure "SYCL link, one target checked" 5 "$build/bin/sycl-c++" --sycl-cc-profile=pvc a.o
five=--sycl-cc-profile=portable,bmg-g21,sm_90,gfx90a
measure "SYCL compile, five targets" 5 "$build/bin/sycl-c++" "$five" -c a.cpp
measure "SYCL link, five targets checked" 5 "$build/bin/sycl-c++" "$five" a.o
