#!/usr/bin/env bats
# Live failures, each cured by applying its first fix as printed.

load ../lib/advice
load ../lib/common
load ../lib/kernels

setup() {
    isolate
    need_program icpx
}

@test "standard-header-not-included: a header that sycl.hpp no longer includes" {
    printf '%s\n' '#include <sycl/sycl.hpp>' 'double root(double s) { return std::sqrt(s); }' >a.cpp
    fails standard-header-not-included -c a.cpp
    sed -i "1i $(part "add '(.*)' to")" a.cpp
    sycl-c++ -c a.cpp
}

@test "c-header-clash" {
    printf '%s\n' '#include <complex.h>' '#include <complex>' '#include <sycl/sycl.hpp>' >a.cpp
    fails c-header-clash -std=gnu++17 -c a.cpp
    sed -i "s/$(part 'in place of (.*)')/$(part 'include ([^ ]*)')/" a.cpp
    sycl-c++ -std=gnu++17 -c a.cpp
}

@test "fast-math-default" {
    echo 'bool f(double x) { return __builtin_isnan(x); }' >a.cpp
    fails fast-math-default -fsycl -Wall -Werror -ffinite-math-only -c a.cpp
    sycl-c++ -fsycl -Wall -Werror -ffinite-math-only "$(part 'with (.*)')" -c a.cpp
}

@test "macro-breaks-sycl-header" {
    printf '%s\n' '#define Dimensions 3' '#include <sycl/id.hpp>' >a.cpp
    fails macro-breaks-sycl-header -c a.cpp
    sed -i "1i #include $(part 'include ([^ ]*)')" a.cpp
    sycl-c++ -fsyntax-only a.cpp
}

@test "ocloc-missing: the way to JIT is one that works for this command" {
    local folder folders without=''
    IFS=: read -ra folders <<<"$PATH"
    for folder in "${folders[@]}"; do [ -x "$folder/ocloc" ] || without+=$folder:; done
    PATH=$without SYCL_CC_PROFILE=pvc fails ocloc-missing "$EXAMPLES/tiny.cpp"
    has "(SYCL_CC_PROFILE=jit)"
    PATH=$without SYCL_CC_PROFILE=jit sycl-c++ "$EXAMPLES/tiny.cpp"
    PATH=$without fails ocloc-missing --sycl-cc-profile=pvc "$EXAMPLES/tiny.cpp"
    has "(--sycl-cc-profile=jit)"
    PATH=$without fails ocloc-missing -fsycl-targets=spir64_gen -Xs '-device pvc' "$EXAMPLES/tiny.cpp"
    has "(-fsycl-targets=spir64 and no -Xs)"
    lacks "=jit"
    says "install intel-ocloc"
    sycl-c++ -fsycl-targets=spir64_gen -Xs '-device pvc' "$EXAMPLES/tiny.cpp"
}

@test "lost-kernels: with the link's targets from a profile" {
    kernel_object for_cpu '' -fsycl-targets=spir64_x86_64 && calling_main for_cpu
    SYCL_CC_PROFILE=jit fails lost-kernels calls_for_cpu.o for_cpu.o
    local setting
    setting=$(part 'with (.*)')
    env "$setting" sycl-c++ -c for_cpu.cpp
    SYCL_CC_PROFILE=jit sycl-c++ calls_for_cpu.o for_cpu.o
    kernel_object for_cpu '' -fsycl-targets=spir64_x86_64
    fails lost-kernels -fsycl-targets=spir64 calls_for_cpu.o for_cpu.o
    has "link with -fsycl-targets=spir64,spir64_x86_64"
}

@test "device-pass-only: found by trying the host pass" {
    mkdir -p oneapi/tbb && echo 'static_assert(sizeof(long) == __SSE2__ * 8);' >oneapi/tbb/cpu.h
    printf '%s\n' '#undef __SSE2__' '#ifndef __SYCL_DEVICE_ONLY__' '#define __SSE2__ 1' '#endif' \
        '#include <oneapi/tbb/cpu.h>' "$LAUNCH" >a.cpp
    fails device-pass-only -I "$PWD" -c a.cpp
    sed "s,#include.*,$(part 'under ([^,]*)')\n&\n#endif," a.cpp >b.cpp
    sycl-c++ -I "$PWD" -c b.cpp
    echo 'int x = nope;' >oneapi/tbb/cpu.h
    run ! sycl-c++ -I "$PWD" -c a.cpp
    lacks sycl-cc:
}
