#!/usr/bin/env bats
# Commands that the bare compiler fails on, each cured by the first fix that its log gets.
# shellcheck disable=SC2154 # The helpers of advice.bash set $fix.

load ../lib/advice
load ../lib/common
load ../lib/kernels

setup() {
    isolate
    need_program icpx ocloc opencl-aot
    busy_program >a.cpp
}

# By itself icpx may find CUDA 13, whose fatbinary it cannot use.
use_cuda_12() {
    need_variable CUDA_PATH
    cuda=--cuda-path=$CUDA_PATH
}

# cured_by_adding CODE PATTERN ARGS...: the fix's words, after ARGS, make icpx pass.
cured_by_adding() {
    fails_bare "$1" icpx "${@:3}"
    words_of "$2"
    icpx "${@:3}" "${words[@]}"
}

# cured_by_replacing CODE PATTERN OPTION ARGS...: the same, with the words in place of OPTION.
cured_by_replacing() {
    fails_bare "$1" icpx "${@:3}"
    words_of "$2"
    icpx "${words[@]}" "${@:4}"
}

# cured_by_removing CODE OPTION ARGS...: the fix names OPTION, and icpx passes without it.
cured_by_removing() {
    fails_bare "$1" icpx "${@:2}"
    says "remove $2"
    icpx "${@:3}"
}

# cured_by_us CODE PATTERN ARGS...: sycl-c++ passes with the variable that the fix names.
cured_by_us() {
    fails_bare "$1" icpx -fsycl "${@:3}" a.cpp
    words_of "$2"
    env "${words[@]}" sycl-c++ a.cpp
}

@test "sycl-option-without-fsycl" {
    cured_by_adding sycl-option-without-fsycl 'add ([^ ]*)' -fsycl-targets=spir64 a.cpp
}

@test "cxx17-required" {
    cured_by_adding cxx17-required 'use ([^ ]*)' -fsycl -std=c++14 -c a.cpp
}

@test "sycl-header-not-found" {
    echo '#include <sycl/sycl.hpp>' >b.cpp
    fails_bare sycl-header-not-found g++ -c b.cpp
    "$(part 'with ([^ ,]*),')" -c b.cpp
    older 2022
    SYCL_CC_COMPILER=$older fails sycl-header-not-found -c b.cpp
    says "too old"
}

@test "not-a-sycl-compiler" {
    fails_bare not-a-sycl-compiler g++ -fsycl a.cpp
    "$(part 'CXX=([^ ]*)')" -fsycl a.cpp
}

@test "system-include-order" {
    echo '#include <cstdlib>' >b.cpp
    fails_bare system-include-order icpx -fsycl -isystem /usr/include -c b.cpp
    says "remove -isystem /usr/include"
    icpx -fsycl -c b.cpp
}

@test "flag-conflicts-with-fsycl" {
    cured_by_removing flag-conflicts-with-fsycl -ffreestanding -fsycl a.cpp
}

@test "host-only-flag" {
    cured_by_replacing host-only-flag ': (.*)' -fcf-protection -fsycl -Werror -c a.cpp
}

@test "fsycl-missing-at-link" {
    icpx -fsycl -c "$EXAMPLES/saxpy.cpp"
    fails_bare fsycl-missing-at-link icpx saxpy.o
    "$(part 'link with ([^ ,]*)')" saxpy.o
    ./a.out
}

@test "intel-runtime-missing-at-link" {
    echo 'int main(int n, char **v) { __builtin_memcpy(v[0], v[1], n); }' >b.cpp
    icpx -O2 -c b.cpp
    fails_bare intel-runtime-missing-at-link g++ b.o
    "$(part 'link with ([^ ,]*)')" b.o
}

@test "temp-folder-unusable" {
    echo 'int plain;' >b.c
    export TMPDIR=$PWD/gone
    run -1 sycl-cc a.cpp b.c
    first_finding_is temp-folder-unusable
    env "$(part 'set ([A-Z]+)')=$PWD" sycl-cc a.cpp b.c
}

@test "sycl-target-invalid" {
    fails sycl-target-invalid -fsycl-targets=spir64_x86-64 a.cpp
    sycl-c++ "-fsycl-targets=$(part "write '(.*)'")" a.cpp
}

@test "fpga-target-removed" {
    cured_by_removing fpga-target-removed -fintelfpga -fsycl a.cpp
}

@test "ocloc-device-not-given" {
    cured_by_us ocloc-device-not-given ': ([^ ,]*)' -fsycl-targets=spir64_gen
}

@test "ocloc-invalid-option" {
    local command=(-fsycl -fsycl-targets=spir64_gen -Xs '-device pvc' a.cpp)
    fails_bare ocloc-invalid-option icpx "${command[@]}" -Xs -cl-fast-relaxed-math
    words_of 'write (.*)'
    icpx "${command[@]}" "${words[@]}"
}

@test "xs-device-reaches-cpu" {
    local command=(-fsycl '-fsycl-targets=spir64_x86_64,spir64_gen' a.cpp)
    fails_bare xs-device-reaches-cpu icpx "${command[@]}" -Xs '-device pvc'
    words_of ': (.*) in place of -Xs'
    icpx "${command[@]}" "${words[@]}"
}

@test "opencl-aot-invalid-option" {
    fails_bare opencl-aot-invalid-option icpx -fsycl -fsycl-targets=spir64_x86_64 -Xs -march=x86-64-v3 a.cpp
    words_of ': (.*)'
    icpx -fsycl -fsycl-targets=spir64_x86_64 "${words[@]}" a.cpp
}

@test "backend-option-ambiguous" {
    local command=(-fsycl '-fsycl-targets=spir64,spir64_gen' a.cpp)
    fails_bare backend-option-ambiguous icpx "${command[@]}" -Xsycl-target-backend '-device pvc'
    words_of 'as in (.*)'
    icpx "${command[@]}" "${words[@]}"
}

@test "alias-with-device" {
    fails_bare alias-with-device icpx -fsycl -fsycl-targets=intel_gpu_pvc -Xs '-device pvc' a.cpp
    says "drop the -device"
    icpx -fsycl -fsycl-targets=intel_gpu_pvc a.cpp
}

@test "offload-arch-list" {
    use_cuda_12
    fails_bare offload-arch-list icpx -fsycl "$cuda" -fsycl-targets=nvptx64-nvidia-cuda \
        -Xsycl-target-backend=nvptx64-nvidia-cuda --cuda-gpu-arch=sm_80,sm_90 a.cpp
    icpx -fsycl "$cuda" "$(part ': ([^ ]*)')" a.cpp
}

@test "offload-arch-needs-new-driver" {
    use_cuda_12
    cured_by_replacing offload-arch-needs-new-driver 'use ([^ ]*)' --offload-arch=sm_80 -fsycl "$cuda" a.cpp
}

@test "amdgpu-arch-not-given" {
    need_variable HIP_DEVICE_LIB_PATH
    cured_by_us amdgpu-arch-not-given ': ([^ ,]*)' -fsycl-targets=amdgcn-amd-amdhsa
}

@test "nvptx-arch-too-low" {
    need_variable CUDA_PATH
    sed -i 's/for (int i.*o\[3\];/\n#ifdef __NVPTX__\n__nvvm_atom_add_gen_d((double *)o, 1.0);\n#endif\n/' a.cpp
    cured_by_us nvptx-arch-too-low ': ([^ ,]*)' -fsycl-targets=nvptx64-nvidia-cuda
}

@test "nvptx-complex-math" {
    use_cuda_12
    sed -i 's/for (int i.*o\[3\];/auto z = (_Complex double *)o; z[0] = z[1] \/ z[2];/' a.cpp
    cured_by_adding nvptx-complex-math 'with ([^ ,]*)' -fsycl "$cuda" -fsycl-targets=nvidia_gpu_sm_80 -fp-model=precise a.cpp
}

@test "link-target-mismatch" {
    use_cuda_12
    icpx -fsycl "$cuda" -fsycl-targets=nvidia_gpu_sm_80 -c a.cpp
    fails_bare link-target-mismatch icpx -fsycl "$cuda" -Werror -fsycl-targets=nvidia_gpu_sm_90 a.o
    says "the same -fsycl-targets"
    icpx -fsycl "$cuda" -Werror -fsycl-targets=nvidia_gpu_sm_80 a.o
}

@test "new-driver-object" {
    icpx -fsycl --offload-new-driver -c a.cpp
    fails new-driver-object a.o
    sycl-c++ a.o "$(part 'add ([^ ]*)')"
}

@test "lost-kernels-unseen" {
    kernel_object hidden '' && calling_main hidden
    fails lost-kernels-unseen calls_hidden.o -Wl,hidden.o
    sycl-c++ calls_hidden.o "$(part 'name ([^ ]*)')"
}

@test "cuda-toolkit-not-found" {
    need_variable CUDA_PATH
    fails_bare cuda-toolkit-not-found icpx -fsycl -fsycl-targets=nvidia_gpu_sm_80 --cuda-path=/nowhere a.cpp
    icpx -fsycl -fsycl-targets=nvidia_gpu_sm_80 "$(part 'with ([^ =]*=)DIR')$CUDA_PATH" a.cpp
}

@test "fsycl-on-c-source" {
    echo 'int plain;' >b.c
    fails_bare fsycl-on-c-source icx -fsycl -std=c11 -c b.c
    printf '%s\n' 'cmake_minimum_required(VERSION 3.23)' 'project(p C CXX)' 'set(CMAKE_C_STANDARD 11)' \
        "add_compile_options($(part 'write (.*)'))" 'add_library(p a.cpp b.c)' >CMakeLists.txt
    CC=icx CXX=icpx cmake -B build . && cmake --build build
}

@test "pch-with-fsycl" {
    printf '%s\n' 'cmake_minimum_required(VERSION 3.23)' 'project(p CXX)' 'add_compile_options(-fsycl)' \
        'add_library(p a.cpp)' 'target_precompile_headers(p PRIVATE <cstddef>)' >CMakeLists.txt
    CXX=icpx cmake -B build .
    fails_bare pch-with-fsycl cmake --build build
    cmake -B build "$(part 'CMake: ([^)]*)')" . && cmake --build build
}

@test "icpx-only-flag" {
    need_program clang++
    echo 'int main() {}' >b.cpp
    fails_bare icpx-only-flag clang++ -fp-model=precise b.cpp
    says "listed by --explain"
    clang++ "$(sycl-cc --explain icpx-only-flag | awk '$1 == "-fp-model=X" { print $2 }' | sed s/X/precise/)" b.cpp
}

@test "sycl-option-unknown" {
    fails_bare sycl-option-unknown icpx -fsycl -fsycl-device-code-spilt=per_kernel a.cpp
    icpx -fsycl "$(sh -c "$(part "'(.*)'")" | grep -om 1 -e '-fsycl-device-code-s[a-z]*=')per_kernel" a.cpp
}

@test "dpcpp-deprecated" {
    fails_bare dpcpp-deprecated dpcpp -Werror a.cpp
    "$(part 'CXX=([^ ,]*)')" -Werror a.cpp
}

@test "cxx11-abi-mismatch" {
    older 2024
    printf '%s\n' '#include <sycl/exception.hpp>' 'int main() { throw sycl::exception({}, std::string()); }' >b.cpp
    fails_bare cxx11-abi-mismatch "$older" -fsycl -D_GLIBCXX_USE_CXX11_ABI=0 b.cpp
    says "remove -D_GLIBCXX_USE_CXX11_ABI=0"
    "$older" -fsycl b.cpp
}

@test "libcxx-with-libsycl" {
    cured_by_removing libcxx-with-libsycl -stdlib=libc++ -fsycl "$EXAMPLES/saxpy.cpp"
}

@test "link-without-rdc" {
    local target=-fsycl-targets=spir64_x86_64
    kernel_object whole '' $target -fno-sycl-rdc && calling_main whole && ar rc libwhole.a whole.o
    fails_bare link-without-rdc icpx -fsycl $target -fno-sycl-rdc calls_whole.o libwhole.a
    says "to the compiles only"
    icpx -fsycl $target calls_whole.o libwhole.a
    sycl-cc --inspect a.out --require cpu
}

@test "sycl-version-mismatch" {
    older 2024
    icpx -fsycl -c "$EXAMPLES/saxpy.cpp"
    export SYCL_CC_COMPILER=$older
    fails sycl-version-mismatch saxpy.o
    says "with one compiler"
    sycl-c++ "$EXAMPLES/saxpy.cpp"
}

@test "backend-step-failed: a step that the JIT target runs too gets no advice to use that target" {
    older 2022
    icpx -fsycl -c a.cpp
    fails_bare backend-step-failed "$older" -fsycl a.o
    lacks "leave this target out"
    says "link through sycl-cc"
    SYCL_CC_COMPILER=$older fails backend-step-failed a.o
    has "another release"
    lacks "leave this target out"
    SYCL_CC_COMPILER=$older sycl-c++ a.cpp
}

@test "two-header-copies" {
    older 2025
    mkdir -p env/include && cp -r "$(dirname "$older")/../include/sycl" env/include
    printf '#include <%s>\n' {,"$(dirname "$(command -v icpx)")/../include/"}sycl/aspects.hpp >b.cpp
    tac b.cpp >c.cpp
    for source in b.cpp c.cpp; do
        fails two-header-copies -I "$PWD/env/include" -fsyntax-only $source
        says "take $PWD/env/include off the include path"
        sycl-c++ -fsyntax-only $source
    done
}

@test "backend-option-unused" {
    local command=(icpx -fsycl -Werror -fsycl-targets=spir64 a.cpp)
    fails_bare backend-option-unused "${command[@]}" -Xsycl-target-backend=spir64_gen -cl-opt-disable
    says "spell the target as in -fsycl-targets"
    "${command[@]}" -Xsycl-target-backend=spir64 -cl-opt-disable
}

@test "duplicate-offload-targets" {
    older 2025
    fails_bare duplicate-offload-targets "$older" -fsycl -fsycl-targets=intel_gpu_dg2_g10,intel_gpu_acm_g10 -c a.cpp
    "$older" -fsycl "-fsycl-targets=$(part '\(([^ ]*) and')" -c a.cpp
}

# listed PATTERN: the first word that matches, of what the command at the end of the fix prints.
listed() {
    words_of "'([^']*)'$"
    "${words[@]}" | grep -owE "$1" | sed -n 1p
}

@test "ocloc-unknown-device" {
    fails_bare ocloc-unknown-device icpx -fsycl -fsycl-targets=spir64_gen -Xs '-device pvx' a.cpp
    icpx -fsycl -fsycl-targets=spir64_gen -Xs "-device $(listed 'pv.')" a.cpp
}

@test "rocm-unknown-arch" {
    need_variable HIP_DEVICE_LIB_PATH
    local command=(-fsycl -fsycl-targets=amdgcn-amd-amdhsa a.cpp -Xsycl-target-backend)
    fails_bare rocm-unknown-arch icpx "${command[@]}" --offload-arch=gfx90x
    icpx "${command[@]}" "--offload-arch=$(listed 'gfx90[a-z]')"
}

@test "kernel-lacks-target" {
    kernel_object for_jit '' && calling_main for_jit
    export SYCL_CC_PROFILE=intel_gpu_dg1
    fails kernel-lacks-target calls_for_jit.o for_jit.o
    env "$(part 'with (.*)')" sycl-c++ -c for_jit.cpp
    run -0 sycl-c++ calls_for_jit.o for_jit.o
    lacks sycl-cc:
}

@test "kernels-unchecked" {
    sycl-c++ a.cpp
    "$(dirname "$(icpx -print-prog-name=llvm-link)")/llvm-objcopy" -R .tgtimg -R .tgtsym a.out stripped
    run -1 sycl-cc --inspect stripped --require jit
    first_finding_is kernels-unchecked
    says "before llvm-objcopy"
    sycl-cc --inspect a.out --require jit
}

@test "inspect-unreadable" {
    sycl-c++ -c a.cpp && truncate -s 100 a.o
    run -1 sycl-cc --inspect a.o
    first_finding_is inspect-unreadable
    says "rebuild one that is damaged"
    sycl-c++ -c a.cpp && sycl-cc --inspect a.o
}

@test "database-unusable" {
    printf '%s\n' 'cmake_minimum_required(VERSION 3.23)' 'project(p CXX)' 'add_library(p a.cpp)' >CMakeLists.txt
    CXX=sycl-c++ cmake -B build .
    run -1 sycl-cc --compile-commands build/compile_commands.json
    first_finding_is database-unusable
    cmake -B build "$(part 'configure with (.*)')" .
    sycl-cc --compile-commands build/compile_commands.json | grep -e -fsycl
}
