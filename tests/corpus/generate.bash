# Writes one program of the differential corpus, chosen by $RANDOM. In a feature, @ stands for a
# number that keeps its names apart from those of the others.
# shellcheck shell=bash
# shellcheck disable=SC2034 # compare.sh reads `flags`.

PLAIN_FEATURES=(
    'static const int first@ = [] { return __builtin_printf("@"); }();'
    'inline auto twice@ = [](int x) { return @ * x; }; int use@(int x) { return twice@(x); }'
    'template <class T> T half@(T x) { return x / 2; } template <> int half@(int) { return @; } template long half@(long);'
    'extern "C" { int linked@ = @; int c@(void) { return linked@; } }'
    'namespace { int hidden@(int x) { return x + @; } } int shown@() { return hidden@(1); }'
    'struct Base@ { virtual ~Base@(); virtual int id() { return @; } }; Base@::~Base@() = default;'
    'thread_local double local@ = @; extern const int table@[] = {1, @};'
    'class Idle@ { int spare; public: Idle@() : spare(@) {} };'
    'int careless@(int a) { int unused; a == @; return a; }'
    $'#pragma GCC diagnostic push\n#pragma GCC diagnostic ignored "-Wall"\nint quiet@() { int unused; return @; }\n#pragma GCC diagnostic pop'
    $'#pragma push_macro("LIMIT")\n#undef LIMIT\n#pragma pop_macro("LIMIT")\nint limit@ = LIMIT;'
    $'#pragma pack(push, 1)\nstruct Packed@ { char a; int b; };\n#pragma pack(pop)\nint size@ = sizeof(Packed@);'
    $'#define OPTIONAL@ "optional.h"\n#if __has_include(OPTIONAL@)\nint found@ = 1;\n#else\nint found@ = 0;\n#endif'
    'const char *place@ = __FILE__; int count@ = __COUNTER__ + __LINE__;'
    $'const char *raw@ = R"x(sycl_device )"\n# 1 "elsewhere" 1\n)x"; int big@ = 1\'000; char quote@ = \'"\';'
    '[[nodiscard, deprecated]] __attribute__((noinline, cold)) int marked@() { return @; }'
    '__attribute__((used, annotate("note"))) static int kept@ = @; __attribute__((weak)) int weak@() { return @; }'
    '__attribute__((constructor)) static void early@() { __builtin_puts("@"); }'
    'extern "C" int real@() { return @; } extern "C" int other@() __attribute__((alias("real@")));'
    'asm(".globl label@\nlabel@:");'
    'long double tiny@ = 1e-400L; int cpu@() { return __builtin_cpu_supports("avx2"); }'
    '#pragma comment(lib, "m")'
    'struct Logger@ { int log(int x) { return x; } friend int abs(Logger@) { return @; } };'
    $'#ifdef __SYCL_DEVICE_ONLY__\n#warning only on device @\n#endif'
    $'#ifdef __SYCL_DEVICE_ONLY__\n#pragma message("device @")\n#endif'
    $'#ifdef __SYCL_DEVICE_ONLY__\nint lax@() { int unused; }\n#endif'
    $'#ifdef __SYCL_DEVICE_ONLY__\nstatic_assert(@ % 4, "not on a device");\n#endif'
    $'#ifdef __SYCL_DEVICE_ONLY__\n#include "device.h"\n#endif'
)
DEVICE='__attribute__((sycl_device))'
DEVICE_FEATURES=(
    'class Named@; void run@(int *p) { launch<Named@>([=] { *p = @ * VALUE; }); }'
    'static auto body@ = [](int x) { return x * @; }; void run@(int *p) { auto f = body@; launch<class Outer@>([=] { *p = f(VALUE); }); }'
    'template <int N> struct Tag@; template <int N> void run@(int *p) { launch<Tag@<N>>([=] { *p = N; }); } template void run@<@>(int *);'
    $'void run@(int *p) { launch<class Loop@>([=] {\n#pragma unroll VALUE\nfor (int i = 0; i < 64; i++) p[i] += p[i + 1]; }); }'
    $'void run@(int *p) { launch<class Assembly@>([=] {\n#ifdef __SPIR__\nasm volatile("");\n#endif\n*p = @; }); }'
    'struct Sized@ { double *p; [[sycl::reqd_sub_group_size(16)]] void operator()() const { *p /= @; } }; void run@(double *p) { launch<Sized@>(Sized@{p}); }'
    "$DEVICE int plain@() { return VALUE; }"
    "$DEVICE int later@(); int later@() { return @; }"
    "template <int N> $DEVICE int shape@(); template <> int shape@<1>() { return @; }"
    "struct Owner@ { template <class T> $DEVICE T get(); }; template <> int Owner@::get<int>() { return @; }"
    "$DEVICE int wrapped@(); int (wrapped@)() { return @; }"
    "extern \"C\" $DEVICE int inside@(); namespace space@ { extern \"C\" int inside@() { return @; } }"
    "struct Sum@ {}; $DEVICE int operator+(Sum@, Sum@); int operator+(Sum@, Sum@) { return @; }"
    "[[intel::device_indirectly_callable]] int indirect@() { return @; }"
    "[[__sycl_detail__::add_ir_attributes_function(\"sycl-single-task-kernel\", 0)]] $DEVICE void free@(int *p) { *p = @; }"
    $'#define GLUE@(a, b) a##b\n__attribute__((GLUE@(__sycl_, device__))) int pasted@() { return @; }'
    '<:<:clang::noinline:>:> __attribute((sycl_device)) int spelt@() <% return @; %>'
    $'#ifdef __NVPTX__\n'"$DEVICE"$' int nvidia@() { return @; }\n#endif'
    'struct [[__sycl_detail__::device_global, __sycl_detail__::global_variable_allowed]] Global@ { int value; }; static Global@ global@; void run@(int *p) { launch<class Reads@>([=] { *p = global@.value; }); }'
)
# These cost a third of a second and more for each pass, so they are rare.
LIBRARY_FEATURES=(
    $'#include <cmath>\ndouble root@(double x) { return std::sqrt(x) + std::abs(@); }'
    $'#include <cassert>\n#include <cstring>\nvoid copy@(char *a, char *b) { assert(a); std::memcpy(a, b, @); }'
    $'#include <cmath>\nextern "C" float (cosf)(float x) noexcept { return x; }'
    $'#include <sycl/detail/defines_elementary.hpp>\n#include <sycl/kernel_handler.hpp>\ntemplate <class N, class B> [[clang::sycl_kernel]] void with@(const B &b, sycl::kernel_handler h) { b(h); }\nvoid run@(sycl::kernel_handler h) { with@<class Handled@>([](sycl::kernel_handler) {}, h); }'
)
SYCL_FEATURE='#include <sycl/sycl.hpp>
constexpr sycl::specialization_id<int> constant@{@};
void run@(sycl::queue &q, int *p) { q.single_task([=] { *p = VALUE; }); }'
# Ways to give VALUE, all but the first of which tell the targets apart.
VALUES=(
    '#define VALUE 2'
    $'#ifdef __SYCL_TARGET_INTEL_X86_64__\n#define VALUE 4\n#else\n#define VALUE 2\n#endif'
    $'#define JOIN(a, b) a##b\n#if JOIN(__SYCL_TAR, GET_INTEL_X86_64__)\n#define VALUE 4\n#else\n#define VALUE 2\n#endif'
    '#define VALUE (2 + __is_target_arch(spir64_gen))'
    $'#if ALIAS\n#define VALUE 4\n#else\n#define VALUE 2\n#endif'
    $'#if defined(__SYCL_TARGET_INTEL_GPU_PVC__)\n#warning for one GPU\n#endif\n#define VALUE 2'
)
OPTIONS=(-O0 -O1 -O3 -Os -g -gline-tables-only '-g -gdwarf-5' -Wall -Wall '-Wall -Wextra -Werror' -Werror -w
    -std=c++20 -fPIC -fvisibility=hidden -fno-exceptions -fp-model=precise -march=haswell -flto -fno-rtti
    -fdiagnostics-format=sarif -fcolor-diagnostics -fno-sycl-early-optimizations -fsycl-instrument-device-code
    -ftrivial-auto-var-init=zero -fstack-protector-strong '-MJ entry.json' -qopenmp-simd)
T3=-fsycl-targets=spir64,spir64_x86_64,spir64_gen
TARGETS=("$T3" "$T3" "$T3" "$T3" -fsycl-targets=spir64 '-fsycl-targets=spir64_x86_64,spir64'
    '-fsycl-targets=intel_gpu_pvc,intel_gpu_dg1,spir64'
    "-fsycl-targets=spir64,nvidia_gpu_sm_80 --cuda-path=$CUDA_PATH"
    "-fsycl-targets=amd_gpu_gfx90a,spir64 --rocm-device-lib-path=$HIP_DEVICE_LIB_PATH")
PLACES=(source.cpp source.cpp header.h system/library.h forced.h)

pick() {
    local choices=("$@")
    picked=${choices[RANDOM % $#]}
}

one_in() {
    ((RANDOM % $1 == 0))
}

# add_feature FEATURE...: appends one of them to one of the files.
add_feature() {
    local feature
    pick "$@" && feature=${picked//@/$((++features))}
    pick "${PLACES[@]}"
    [[ $feature != *launch\<* ]] ||
        printf '%s\n' '#ifndef LAUNCH' '#define LAUNCH' \
            'template <class N, class B> [[clang::sycl_kernel]] void launch(const B &b) { b(); }' '#endif' >>"$picked"
    printf '%s\n' "$feature" >>"$picked"
}

write_value() {
    picked=${VALUES[0]}
    one_in 2 || pick "${VALUES[@]}"
    printf '%s\n' '#pragma once' "$picked" >value.h
    pick '-imacros value.h' '-include value.h' ''
    # shellcheck disable=SC2206 # The options are words.
    flags+=($picked)
    [ -n "$picked" ] || echo '#include "value.h"' >>forced.h
}

# Writes the files into the working folder, and sets `flags`.
generate_program() {
    local count
    features=0 flags=(-isystem system -DLIMIT=64 -DALIAS=__SYCL_TARGET_INTEL_X86_64__)
    mkdir system
    truncate -s 0 header.h system/library.h forced.h device.h
    printf '%s\n' '#include "header.h"' '#include <library.h>' >source.cpp
    write_value
    # A header that is large enough to tempt a shortcut.
    ! one_in 6 || echo '#include "../large.h"' >header.h
    for ((count = 1 + RANDOM % 4; count > 0; count--)); do add_feature "${PLAIN_FEATURES[@]}"; done
    pick 0 0 1 1 3
    for ((count = picked; count > 0; count--)); do add_feature "${DEVICE_FEATURES[@]}"; done
    ! one_in 25 || add_feature "${LIBRARY_FEATURES[@]}"
    ! one_in 600 || add_feature "$SYCL_FEATURE"
    if one_in 3; then flags+=(-include forced.h); else sed -i '1i #include "forced.h"' source.cpp; fi
    for ((count = RANDOM % 4; count > 0; count--)); do
        pick "${OPTIONS[@]}"
        # shellcheck disable=SC2206 # The options are words.
        flags+=($picked)
    done
    pick "${TARGETS[@]}"
    # shellcheck disable=SC2206 # The options are words.
    flags+=($picked)
}

edit_program() {
    pick plain plain device header value
    case $picked in
    plain) add_feature "${PLAIN_FEATURES[@]}" ;;
    device) add_feature "${DEVICE_FEATURES[@]}" ;;
    header) : >optional.h && echo 'int edited;' >>source.cpp ;;
    value) pick "${VALUES[@]}" && printf '%s\n' '#pragma once' "$picked" >value.h ;;
    esac
}
