#!/usr/bin/env bats
# Device passes that are shared or skipped, and files that try to fool each shortcut.
# shellcheck disable=SC2030,SC2031 # Each test has its own environment.

load ../lib/common
load ../lib/kernels
load ../lib/bare

setup() {
    isolate
    need_program icpx ocloc opencl-aot readelf
    need_variable CUDA_PATH HIP_DEVICE_LIB_PATH
    export SYCL_CC_CHECK=off
    FIVE=("$T3,nvidia_gpu_sm_80,amd_gpu_gfx90a" "--cuda-path=$CUDA_PATH")
}

# kernel LINE...: writes k.cpp, whose kernel stores VALUE after those lines.
kernel() {
    printf '%s\n' "$LAUNCH" "$@" 'class k; void f(int *p) { launch<k>([=] { *p = VALUE; }); }' >k.cpp
}

@test "the SPIR targets share one pass, and the images are the compiler's own" {
    SYCL_CC_JOURNAL=$PWD/journal like_bare "$T3" "$EXAMPLES/saxpy.cpp"
    has "spir64_x86_64 is shared" "spir64_gen is shared"
    [ "$(jq -sc '[.[] | select(.kind == "device-pass") | .served]' journal)" = '["ran","shared","shared"]' ]
    sycl-cc --time-report journal | grep "2 shared, 0 skipped"
}

@test "so do aliases of Intel GPUs, and older compilers' passes" {
    need_variable TEST_OLDER_COMPILERS
    kernel '#define VALUE 1'
    like_bare -fsycl-targets=intel_gpu_pvc,intel_gpu_dg1 k.cpp
    has "spir64_gen is shared"
    local compiler
    for compiler in ${TEST_OLDER_COMPILERS//:/ }; do
        SYCL_CC_COMPILER=$compiler SYCL_CC_VERIFY=on run -0 sycl-c++ --sycl-cc-verbose "$T3" -c k.cpp
        has "spir64_gen (shared) agrees"
    done
}

# The CPU's pass differs from the two others.
runs_apart() {
    like_bare "$T3" k.cpp "$@"
    has "${APART:-spir64_x86_64} runs on its own: the targets differ"
}

@test "a source that asks for its target, however it hides that, gets each pass" {
    kernel '#ifdef __SYCL_TARGET_INTEL_X86_64__' '#define VALUE 1' '#else' '#define VALUE 2' '#endif'
    runs_apart
    kernel '#define GLUE(a, b) a##b' '#if GLUE(__SYCL_TAR, GET_INTEL_X86_64__)' '#define VALUE 1' '#else' \
        '#define VALUE 2' '#endif'
    runs_apart
    kernel '#if __is_target_arch(spir64_gen)' '#define VALUE 1' '#else' '#define VALUE 2' '#endif'
    APART=spir64_gen runs_apart
    kernel '#if ALIAS' '#define VALUE 1' '#else' '#define VALUE 2' '#endif'
    runs_apart -DALIAS=__SYCL_TARGET_INTEL_X86_64__
    mkdir system
    printf '%s\n' '#pragma clang diagnostic ignored "-Weverything"' \
        '#if defined(__SYCL_TARGET_INTEL_X86_64__)' '#define VALUE 1' '#else' '#define VALUE 2' '#endif' \
        >system/quiet.h
    kernel '#include <quiet.h>'
    runs_apart -isystem system
    kernel
    runs_apart -include system/quiet.h -fdiagnostics-format=sarif -Wno-sarif-format-unstable
    runs_apart -imacros system/quiet.h
}

@test "so does one whose pragma asks, although the preprocessor's output does not show it" {
    local loop='class k; void f(int *p) { launch<k>([=] { UNROLL for (int i = 0; i < 64; i++) p[i] += p[i + 1]; }); }'
    printf '%s\n' "$LAUNCH" '#define COUNT (2 + __is_target_arch(spir64_gen))' \
        '#define UNROLL _Pragma("unroll COUNT")' "$loop" >k.cpp
    APART=spir64_gen runs_apart
    sed -i 's/unroll COUNT/unroll 3/' k.cpp
    like_bare "$T3" k.cpp
    has "spir64_gen is shared"
}

@test "inline assembly records an offset that a macro of the target moves" {
    kernel '#ifdef __SPIR__' '#define VALUE [] { asm volatile(""); return 1; }()' '#else' '#define VALUE 1' '#endif'
    runs_apart
    has "offsets into its text" "spir64_gen is shared"
}

@test "a message that only one target's preprocessor gives still counts" {
    kernel '#define VALUE 1' '#ifdef __SYCL_TARGET_INTEL_X86_64__' '#ifdef __SPIR__' '#warning CPU' '#endif' '#endif'
    run -1 sycl-c++ "$T3" -Werror -c k.cpp
    has 'error: CPU'
}

@test "an option that we do not know declines the shortcuts" {
    kernel '#define VALUE 1'
    like_bare "$T3" k.cpp -ftrivial-auto-var-init=zero
    has "option -ftrivial-auto-var-init=zero is not known"
    like_bare "$T3" k.cpp -mllvm -inline-threshold=9
    has "option -mllvm -inline-threshold=9 is not known"
}

@test "whatever depends on the target in the compiler's headers gets each pass" {
    local use
    for use in 'if_architecture_is<architecture::x86_64>([=] { *p = 1; })' \
        '*p = sycl::detail::allowable_aot_mode<architecture::x86_64>()'; do
        printf '%s\n' '#include <sycl/ext/oneapi/experimental/device_architecture.hpp>' \
            'using namespace sycl::ext::oneapi::experimental;' \
            "__attribute__((sycl_device)) void f(int *p) { $use; }" >k.cpp
        like_bare -fsycl-targets=spir64_x86_64,intel_gpu_pvc k.cpp
        has "runs on its own: the targets differ: the source uses"
    done
}

@test "with a kernel_handler, only the AOT targets share" {
    like_bare "$T3" "$EXAMPLES/features.cpp"
    has "spir64_x86_64 runs on its own: a kernel takes a kernel_handler" "spir64_gen is shared"
}

@test "a kernel that only the first target has still reaches the integration header" {
    printf '%s\n' "$LAUNCH" '#ifndef __NVPTX__' 'class k; void f(int *p) { launch<k>([=] { *p = 1; }); }' \
        '#endif' '#ifndef __SYCL_DEVICE_ONLY__' 'auto name = sycl::detail::KernelInfo<k>::getName();' '#endif' >k.cpp
    like_bare -fsycl-targets=spir64,nvidia_gpu_sm_80 "--cuda-path=$CUDA_PATH" k.cpp
}

skipped_passes() {
    run -0 sycl-c++ --sycl-cc-verbose "${FIVE[@]}" -c "$@"
    [ "$(grep -c '^sycl-cc: passes: .* is skipped' <<<"$output")" = "$SKIPPED" ]
}

@test "a file with no SYCL gets no device pass, and the compiler's own object" {
    printf '%s\n' '#include <cmath>' '#include <cstring>' '#include <iostream>' \
        'struct logger { void log(int) {} };' 'const char *text = R"(sycl_kernel' '# 1 "x" 1)";' \
        'double host(double x) { if (std::abs(x) > 1) { return sin(x); } return 0; }' >host.cpp
    # For NVIDIA and AMD, <cmath> holds definitions for devices.
    SKIPPED=3 skipped_passes host.cpp -O2 -D_FORTIFY_SOURCE=2 -fPIC
    icpx -fsycl "${FIVE[@]}" -c host.cpp -O2 -D_FORTIFY_SOURCE=2 -fPIC -o bare.o
    cmp bare.o host.o
}

@test "plain C++ keeps one device pass where that would show: debug information, warnings, other text" {
    echo 'int f(); static const int registered = f();' >k.cpp
    SKIPPED=5 skipped_passes k.cpp
    SKIPPED=0 skipped_passes k.cpp -g
    run -1 sycl-c++ "$T3" -Wall -Werror -c k.cpp
    has "unused variable 'registered'"
    printf '%s\n' '#ifdef __SYCL_DEVICE_ONLY__' 'static_assert(false, "not here");' '#endif' >k.cpp
    run -1 sycl-c++ "$T3" -c k.cpp
    has 'not here'
    printf '%s\n' '#ifdef __SYCL_DEVICE_ONLY__' '#warning not here' '#endif' >k.cpp
    run -1 sycl-c++ "$T3" -Werror -c k.cpp
    has 'not here'
}

@test "so does code that a device may judge otherwise than the host" {
    local line
    for line in 'int f() { __builtin_cpu_init(); return 0; }' \
        $'#include <limits>\nstatic_assert(std::numeric_limits<long double>::digits == 64);' \
        $'#include <cstdarg>\nunsigned f(va_list list) { return list->gp_offset; }' \
        $'#include <cmath>\nconst double csin = 0.5;'; do
        echo "$line" >k.cpp
        run -1 sycl-c++ -fsycl -c k.cpp
    done
    echo 'template <class T> concept Any = true;' >k.cpp
    run -1 sycl-c++ -fsycl -Xarch_host -std=c++20 -c k.cpp
}

# defines NAME LINE...: a source of those lines has the device function NAME for JIT.
defines() {
    printf '%s\n' '#include <sycl/detail/defines_elementary.hpp>' "${@:2}" >k.cpp
    like_bare "$T3" k.cpp
    lacks skipped
    device_symbols ours.o spir64-unknown | grep "$1"
}

@test "a definition of a SYCL_EXTERNAL function is device code, however it gets the attribute" {
    defines plain 'SYCL_EXTERNAL int plain() { return 1; }'
    defines later 'SYCL_EXTERNAL int later();' 'int later() { return 1; }'
    defines trailing 'int trailing() __attribute__((sycl_device));' 'int trailing() { return 1; }'
    defines hidden '#ifdef __SYCL_DEVICE_ONLY__' 'SYCL_EXTERNAL int hidden() { return 1; }' '#endif'
    defines pasted '#define G(a, b) a##b' '__attribute__((G(__sycl_, device__))) int pasted() { return 1; }'
    defines member 'namespace n { struct s { SYCL_EXTERNAL int member(); }; }' 'int n::s::member() { return 1; }'
    defines _Zpl 'struct s {}; SYCL_EXTERNAL int operator+(s, s);' 'int operator+(s, s) { return 1; }'
    defines linkage 'extern "C" { SYCL_EXTERNAL int linkage(); }' 'extern "C" { int linkage() { return 1; } }'
    defines sinf '#include <cmath>' 'extern "C" float sinf(float x) noexcept { return x; }'
    defines cbrt '#include <cmath>' 'extern "C++" extern "C" { double (cbrt)(double x) noexcept { return x; } }'
    defines shape 'template <int> SYCL_EXTERNAL int shape();' 'template <> int shape<1>() { return 1; }'
    defines get 'struct s { template <class T> SYCL_EXTERNAL T get(); };' 'template <> int s::get<int>() { return 1; }'
    defines indirect '[[intel::device_indirectly_callable]] int indirect() { return 1; }'
    defines spelt '<:<:clang::noinline:>:> __attribute((sycl_device)) int spelt() <% return 1; %>'
    defines quoted "int n = 1'000; char c = '\"'; SYCL_EXTERNAL int quoted() { return 1; }"
}

@test "with sycl.hpp, any call may be a kernel, so each kind of target gets a pass" {
    echo '#include <sycl/sycl.hpp>' >project.h
    printf '%s\n' '#include "project.h"' 'int plain;' >k.cpp
    run -0 sycl-c++ --sycl-cc-verbose -fsycl-targets=spir64,spir64_gen -c k.cpp
    has "may have device code" "spir64_gen is shared"
    lacks "is skipped"
}

@test "a skipped pass still gives its #error and its headers" {
    printf '%s\n' '#ifdef __SYCL_DEVICE_ONLY__' '#include "device.h"' '#endif' >k.cpp && : >device.h
    SKIPPED=5 skipped_passes k.cpp -MMD
    [ "$(cat k.d)" = "k.o: k.cpp device.h" ]
    echo '#error not here' >device.h
    run -1 sycl-c++ "$T3" -c k.cpp
    [ "$output" = "$(icpx -fsycl -c k.cpp 2>&1)" ]
}

@test "a scan that a full disk cuts short does not hide the device code after the cut" {
    unshare -m true || missing "a mount namespace"
    printf '%s\n' '#include <regex>' '__attribute__((sycl_device)) int late() { return 1; }' >k.cpp
    mkdir small
    # shellcheck disable=SC2016 # The inner shell expands it.
    run -0 unshare -m sh -c 'mount -t tmpfs -o size=400k none small && TMPDIR=$PWD/small "$@"' sh \
        sycl-c++ --sycl-cc-verbose -fsycl-targets=spir64 -c k.cpp
    lacks "is skipped"
    device_symbols k.o spir64-unknown | grep late
}

@test "under -g, #line cannot make two pieces of a source pass for one" {
    kernel '#define VALUE value()' '#ifdef __SYCL_TARGET_INTEL_X86_64__' '#line 100' \
        'inline int value() {      return 1; }' '#else' '#line 100' 'inline int value() { return 1; }' \
        '#endif' '#line 200'
    run -0 sycl-c++ --sycl-cc-verbose --sycl-cc-verify "$T3" -O0 -g -c k.cpp
    has "spir64_gen is shared"
    lacks "spir64_x86_64 is shared"
}

@test "share-passes: off runs every pass" {
    kernel '#define VALUE 1'
    SYCL_CC_SHARE_PASSES=off like_bare "$T3" k.cpp
    [ -z "$output" ]
}

@test "a warning of several passes appears once, and each pass's own stay" {
    echo 'inline void h(int a) { a == 1; }' >h.h
    kernel '#define VALUE 1' '#include "h.h"' '#ifndef __SYCL_DEVICE_ONLY__' '#warning host' '#endif'
    run -0 sycl-c++ "${FIVE[@]}" -c k.cpp
    [ "$(grep -c Wunused-comparison <<<"$output")" = 1 ]
    [ "$(grep -c 'In file included' <<<"$output")" = 1 ]
    [ "$(grep -c '^1 warning generated' <<<"$output")" = 2 ]
    has "warning: host"
}

@test "-flink-huge-device-code keeps the graph, and the compiler's linker script" {
    sycl-c++ -c "$EXAMPLES/tiny.cpp"
    run -0 sycl-c++ --sycl-cc-verbose -flink-huge-device-code tiny.o
    has "graph: running"
    lacks "graph: not used"
    readelf -SW a.out | grep OFFLOAD_DEVICE_CODE
}
