#!/usr/bin/env bats
# A precompiled sycl.hpp, on the real compiler. The tests share one cache.

load ../lib/common

setup() {
    isolate
    need_program icpx
    export SYCL_CC_CACHE_DIR=$BATS_FILE_TMPDIR/cache SYCL_CC_PCH=on SYCL_CC_VERBOSE=on
}

both_passes_used_it() {
    has ' (spir64-unknown-unknown)' ' (x86_64-unknown-linux-gnu)'
    lacks 'pch: not used' 'runs again without'
}

headers_in() { tr -s ' ' '\n' <"$1" | grep '^/' | sort -u; }

# features.cpp has the same images and headers with the PCH as without, and gives the same answer.
same_result() {
    local pch image
    for pch in off on; do
        mkdir "$pch" && cd "$pch" || return
        SYCL_CC_PCH=$pch run -0 sycl-c++ -c "$EXAMPLES/features.cpp" -MD "$@" \
            -Xclang -fsycl-unique-prefix=pinned
        [ "$pch" = off ] || both_passes_used_it
        sycl-c++ features.o "$@" -o app
        "$(icpx -print-prog-name=clang-offload-extract)" -q --stem=image app
        [ "$(./app)" = 'features: 39 43' ]
        cd ..
    done
    # The kernel that needs fp64 has an image of its own.
    for image in image.0 image.1; do cmp "off/$image" "on/$image"; done
    diff <(headers_in off/features.d) <(headers_in on/features.d)
    grep -q sycl/queue.hpp on/features.d
}

@test "specialization constants, device globals, reductions and aspects come out the same" {
    same_result
}

@test "so they do at -O0, where the integration header turns range rounding off" {
    same_result -O0
}

@test "the device-copyable error still fires" {
    cat >a.cpp <<'EOF'
#include <sycl/sycl.hpp>
struct counted { int n = 0; counted() = default; counted(const counted &c) : n(c.n + 1) {} };
int main() { counted c; sycl::queue().single_task([=] { (void)c.n; }); }
EOF
    run ! sycl-c++ -c a.cpp
    has 'pch: used for a.cpp (spir64' 'not device copyable'
}

@test "a macro before the include is honoured" {
    cat >a.cpp <<'EOF'
#define SYCL_SIMPLE_SWIZZLES
#include <sycl/sycl.hpp>
float f(sycl::float4 v) { return sycl::float2(v.wx()).x(); }
EOF
    run -0 sycl-c++ -c a.cpp
    has 'SYCL_SIMPLE_SWIZZLES is set before sycl.hpp'
    lacks 'pch: used'
}

@test "a project header that includes CL/sycl.hpp uses it, and warnings stay as they were" {
    printf '%s\n' '#pragma once' '#include <random>' '#define TILE_OF_MINE 4' \
        '#include <CL/sycl.hpp>' >common.hpp
    cat >a.cpp <<'EOF'
#include "common.hpp"
void f(cl::sycl::queue q, int *p) { q.single_task([=] { *p = TILE_OF_MINE; *p == 1; }); }
EOF
    run -0 sycl-c++ -c a.cpp
    both_passes_used_it
    grep -v '^sycl-cc: ' <<<"$output" >on.log
    SYCL_CC_PCH=off SYCL_CC_VERBOSE=off sycl-c++ -c a.cpp 2>off.log
    grep -q Wunused-comparison on.log
    diff off.log on.log
}
