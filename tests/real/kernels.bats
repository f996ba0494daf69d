#!/usr/bin/env bats
# No lost kernels: the targets of a link against those of its objects and archives.

load ../lib/common
load ../lib/kernels

setup_file() {
    isolate
    need_program icpx icx ocloc ar
    need_variable CUDA_PATH HIP_DEVICE_LIB_PATH
    local cuda=--cuda-path=$CUDA_PATH name
    kernel_object jit ''
    kernel_object outer dg1
    kernel_object dg1 '' -fsycl-targets=intel_gpu_dg1
    kernel_object gen '' -fsycl-targets=spir64_gen
    kernel_object sm80 '' -fsycl-targets=nvidia_gpu_sm_80 "$cuda"
    kernel_object both '' -fsycl-targets=nvidia_gpu_sm_80,amd_gpu_gfx90a "$cuda"
    kernel_object lto '' -fsycl-targets=intel_gpu_dg1 -flto
    kernel_object finished '' -fsycl-targets=intel_gpu_dg1 -fno-sycl-rdc
    kernel_object fresh '' --offload-new-driver
    echo 'int main() {}' >main.cpp
    icpx -fsycl -fsycl-targets=spir64_x86_64 -c main.cpp
    icpx -fsycl --offload-new-driver -c main.cpp -o fresh_main.o
    for name in jit outer dg1 finished fresh lto; do calling_main "$name"; done
    mkdir lib
    ar rcs lib/libdg1.a dg1.o
    ar rcs lib/libjit.a jit.o
    ar rcs lib/libchain.a dg1.o outer.o
    ar rcsT libthin.a dg1.o
    export OBJECTS=$PWD
}

setup() {
    isolate
    cp -r "$OBJECTS/." .
}

# Judges a link for profile $1 without running it.
judge() {
    SYCL_CC_PROFILE=$1 SYCL_CC_DRY_RUN=on sycl-c++ "${@:2}"
}

# loses MEMBER ARGS...: a link for JIT fails because it loses the kernels of MEMBER.
loses() {
    rm -f a.out
    run -1 env SYCL_CC_PROFILE=jit sycl-c++ "${@:2}"
    has "sycl-cc: error: " "[lost-kernels" "$1"
    [ ! -e a.out ]
}

# quiet PROFILE ARGS...: the link succeeds, and sycl-cc says nothing.
quiet() {
    run -0 env SYCL_CC_PROFILE="$1" sycl-c++ "${@:2}"
    lacks sycl-cc:
}

# Links for real, and checks that the kernel of the function $1 has an image.
link_keeps() {
    sycl-c++ "${@:2}" -o program
    run -0 sycl-cc --inspect program
    has " $1_kernel" "runs on"
    lacks "no image"
}

@test "the bare compiler loses a kernel, and sycl-cc takes the target from the object" {
    icpx -fsycl calls_dg1.o dg1.o jit.o -o bare
    run -0 sycl-cc --inspect bare
    has "no image"
    link_keeps dg1 calls_dg1.o dg1.o jit.o
}

@test "the inferred targets are those of all inputs with kernels" {
    run -0 judge '' main.o jit.o dg1.o both.o
    has -fsycl-targets=spir64,intel_gpu_dg1,nvptx64-nvidia-cuda,amdgcn-amd-amdhsa =sm_80 =gfx90a
    lacks x86_64
    run -0 judge '' main.o jit.o
    lacks -fsycl-targets
}

@test "an inferred spir64_gen fails by name, and links once it has a device" {
    run -1 judge '' main.o gen.o
    has ocloc-device-not-given gen.o
    run -0 judge dg1 main.o gen.o
}

@test "a target that is only in an unused member is dropped when it cannot be built" {
    ar rcs libgen.a gen.o
    run -0 judge '' main.o libgen.a
    has warning "libgen.a(gen.o)"
    lacks -fsycl-targets
}

@test "a lost object fails with its name, both sets of targets and a fix that works" {
    run -1 env SYCL_CC_PROFILE=sm_90 sycl-c++ calls_dg1.o dg1.o -o program
    has "[lost-kernels]" "in dg1.o" dg1_kernel intel_gpu_dg1 "with SYCL_CC_PROFILE=sm_90" \
        "with -fsycl-targets=nvidia_gpu_sm_90,intel_gpu_dg1"
    [ ! -e program ]
    SYCL_CC_PROFILE=sm_90 link_keeps dg1 -fsycl-targets=nvidia_gpu_sm_90,intel_gpu_dg1 calls_dg1.o dg1.o
}

@test "another device, another alias and the triple of an alias are other targets" {
    run -1 judge sm_90 main.o sm80.o
    has "[lost-kernels]" SYCL_CC_PROFILE=sm_90,sm_80
    SYCL_CC_PROFILE=sm_90,sm_80 link_keeps sm80 main.o sm80.o
    run -1 judge '' -fsycl-targets=intel_gpu_pvc main.o dg1.o
    has "[lost-kernels]"
    run -1 judge '' -fsycl-targets=spir64_gen -Xs '-device dg1' main.o dg1.o
    has "[lost-kernels]"
    run -1 judge '' -fsycl-targets=intel_gpu_dg1 main.o gen.o
    has "[lost-kernels]" "link for spir64_gen too"
    run -0 judge '' -fsycl-targets=intel_gpu_12_10_0 main.o dg1.o
}

@test "subsets, objects without kernels and spir64 objects pass in silence" {
    echo '__attribute__((sycl_device)) int helper() { return 1; }' >helper.cpp
    icpx -fsycl -fsycl-targets=intel_gpu_dg1 -c helper.cpp
    run -0 judge gfx90a main.o helper.o both.o jit.o
    lacks sycl-cc:
}

@test "spir64 survives a link for other SPIR targets, and is lost to NVIDIA or -fno-sycl-link-spirv" {
    run -0 env SYCL_CC_PROFILE=intel_gpu_dg1 sycl-c++ calls_jit.o lib/libjit.a
    has warning "[kernel-lacks-target]" jit_kernel "spir64_gen (dg1)"
    run -1 env SYCL_CC_PROFILE=intel_gpu_dg1 sycl-c++ -fno-sycl-link-spirv calls_jit.o jit.o
    has "[lost-kernels]"
    run -1 env SYCL_CC_PROFILE=sm_80 sycl-c++ calls_jit.o jit.o
    has "[lost-kernels]" jit_kernel
    [ ! -e a.out ]
}

@test "-fsycl-force-target and check=off let a link through" {
    run -0 judge sm_90 -fsycl-force-target=spir64 main.o dg1.o
    run -0 judge sm_90 --sycl-cc-check=off main.o dg1.o
}

@test "a member counts exactly when the linker takes it" {
    loses "lib/libdg1.a(dg1.o)" calls_dg1.o lib/libdg1.a
    loses "lib/libchain.a(dg1.o)" calls_outer.o lib/libchain.a
    loses "lib/libdg1.a(dg1.o)" main.o -u dg1 lib/libdg1.a
    loses lib/libdg1.a main.o -Wl,--whole-archive,lib/libdg1.a,--no-whole-archive
    quiet jit main.o lib/libdg1.a
    quiet jit main.o -Wl,--whole-archive lib/libjit.a -Wl,--no-whole-archive lib/libdg1.a
    echo 'void dg1(int *out) {}' | icx -x c -c - -o host.o
    quiet jit calls_dg1.o host.o lib/libdg1.a
}

@test "an object that the linker leaves out, or takes as data, raises no alarm" {
    quiet jit main.o -fuse-ld=lld -Wl,--start-lib dg1.o -Wl,--end-lib
    run -0 env SYCL_CC_PROFILE=jit sycl-c++ main.o -z noexecstack -Wl,-b,binary,dg1.o,-b,elf64-x86-64
    lacks error
}

@test "a kernel that no host code names any longer is only a warning" {
    kernel_object unused '' -fsycl-targets=spir64_x86_64 -ffunction-sections -fdata-sections
    run -0 env SYCL_CC_PROFILE=jit sycl-c++ calls_jit.o jit.o unused.o -Wl,--gc-sections
    has "sycl-cc: warning" unused_kernel
}

@test "an image in a needed library counts" {
    sycl-c++ -shared jit.o -o libimages.so
    icpx -fsycl -fsycl-targets=spir64_x86_64 -c jit.cpp -o other.o
    quiet jit calls_jit.o other.o -L. -Wl,--no-as-needed -limages
    loses other.o calls_jit.o other.o
}

@test "objects from a linker script, a response file in -Wl and a profile's link-flags are judged" {
    echo 'INPUT(jit.o)' >inputs.ld
    run -1 sycl-c++ calls_jit.o inputs.ld
    has "[lost-kernels-unseen]" jit_kernel "linker script"
    echo dg1.o >inputs.rsp
    loses dg1.o calls_dg1.o -Wl,@inputs.rsp
    printf 'targets: [spir64]\nlink-flags: [%s]\n' "$PWD/dg1.o" >flags.yaml
    run -1 env SYCL_CC_PROFILE=./flags.yaml sycl-c++ calls_dg1.o
    has "[lost-kernels]" dg1.o
}

@test "a link whose only inputs are inside -Wl keeps their kernels" {
    sycl-c++ -shared -Llib -Wl,--whole-archive,-ljit,--no-whole-archive -o all.so
    sycl-cc --inspect all.so --require jit | grep jit_kernel
}

@test "--require wants an image for each device, and a JIT image is none" {
    sycl-c++ calls_outer.o outer.o dg1.o -o mixed
    run -1 sycl-cc --inspect mixed --require dg1
    has "[kernel-lacks-target]" "spir64_gen (dg1)" outer_kernel
    sycl-c++ calls_dg1.o dg1.o -o single
    sycl-cc --inspect single dg1.o --require dg1
    run -1 --separate-stderr sycl-cc --inspect single --require dg1,pvc --json
    [ "$(jq -c '[.files[0].gaps[].target]' <<<"$output")" = '["spir64_gen (pvc)"]' ]
    run -2 sycl-cc --inspect single --require nosuchprofile
}

@test "a file whose kernels cannot be listed is unchecked, never fine" {
    sycl-c++ -fsycl-targets=intel_gpu_dg1 --offload-compress -Xclang -w calls_dg1.o dg1.o -o packed
    "$(dirname "$(icpx -print-prog-name=llvm-link)")/llvm-objcopy" -R .tgtimg -R .tgtsym packed bare
    run -1 sycl-cc --inspect bare --require dg1
    has "[kernels-unchecked]"
}

@test "a kernel that the compiler leaves out for want of an aspect is a warning" {
    cat >double.cpp <<'END'
#include <sycl/sycl.hpp>
class needs_double;
int main() { sycl::queue q; double *p = nullptr; q.single_task<needs_double>([=] { *p *= 1.5; }); }
END
    run -0 sycl-c++ -fsycl-targets=intel_gpu_acm_g10 double.cpp
    has "sycl-cc: warning" "[kernel-left-out]" needs_double
}

@test "archives are found as the linker finds them" {
    local member="lib/libdg1.a(dg1.o)"
    loses "$member" calls_dg1.o -ldg1 -L lib
    loses "$member" calls_dg1.o -Llib -l:libdg1.a
    loses "$member" calls_dg1.o -Llib -Xlinker --library=dg1
    LIBRARY_PATH=lib loses "$member" calls_dg1.o -ldg1
    loses "libthin.a(dg1.o)" calls_dg1.o libthin.a
    echo 'void dg1(int *out) {}' | icx -x c -shared -fPIC - -o lib/libdg1.so
    loses "$member" calls_dg1.o -Llib -Wl,-Bstatic -ldg1 -Wl,-Bdynamic
    quiet jit calls_dg1.o -Llib -ldg1
}

@test "a link takes its targets from an archive, a thin one too" {
    link_keeps dg1 calls_dg1.o -Llib -ldg1
    link_keeps dg1 calls_dg1.o libthin.a
}

@test "inputs that the compiler does not look into fail, and are lost without the check" {
    cp jit.o jit.os
    ar rcsT lib/libfar.a jit.o
    local input
    for input in -Wl,jit.o jit.os -Wl,-Llib,-ljit lib/libfar.a; do
        run -1 sycl-c++ calls_jit.o "$input"
        has "[lost-kernels-unseen]"
        lacks "linker script"
        sycl-c++ --sycl-cc-check=off calls_jit.o "$input"
        run -0 sycl-cc --inspect a.out
        has "no image"
    done
    ar rcsT lib/libabsolute.a "$PWD/jit.o"
    link_keeps jit calls_jit.o lib/libabsolute.a
}

@test "-flto objects are read" {
    loses lto_kernel -flto -fuse-ld=lld calls_lto.o lto.o
}

@test "the finished images of -fno-sycl-rdc survive any link, which says what they lack" {
    run -1 env SYCL_CC_PROFILE=pvc sycl-c++ calls_finished.o finished.o
    has "[kernel-lacks-target]" finished_kernel "spir64_gen (pvc)"
    SYCL_CC_PROFILE=pvc SYCL_CC_CHECK=off sycl-c++ calls_finished.o finished.o
    sycl-cc --inspect a.out --require dg1
}

@test "a new-driver object fails an old-style link only if it has kernels" {
    run -1 sycl-c++ calls_fresh.o fresh.o
    has "[new-driver-object]" fresh.o
    run -0 judge '' fresh_main.o jit.o
    link_keeps fresh --offload-new-driver calls_fresh.o fresh.o
}

@test "many lost objects make one short message" {
    local i
    for i in {1..50}; do cp dg1.o "copy$i.o"; done
    run -1 judge jit main.o copy*.o
    has "and 47 more"
    ((${#lines[@]} < 12))
}

@test "damaged and missing inputs are left to the linker" {
    head -c 500 dg1.o >cut.o
    head -c 500 lib/libdg1.a >cut.a
    run -0 judge jit main.o cut.o cut.a missing.o lib -lnone
    lacks sycl-cc:
}

@test "sycl-cc links with the C++ runtime only when an input needs it" {
    echo 'extern "C" void jit(int *) { throw 1; }' >throws.cpp
    icpx -c throws.cpp
    ar rcs libthrows.a throws.o
    sycl-cc calls_jit.o libthrows.a
    echo 'void jit(int *out) {}' | icx -x c -c - -o plain.o
    run -0 sycl-cc --sycl-cc-dry-run=on calls_jit.o plain.o
    has /icx
    lacks -fsycl
}

@test "objects of older compilers are judged too" {
    need_variable TEST_OLDER_COMPILERS
    local compilers compiler
    IFS=: read -ra compilers <<<"$TEST_OLDER_COMPILERS"
    for compiler in "${compilers[@]}"; do
        "$compiler" -fsycl -fsycl-targets=spir64_x86_64 -c jit.cpp -o old.o
        SYCL_CC_COMPILER=$compiler run -1 judge jit calls_jit.o old.o
        has "[lost-kernels]" spir64_x86_64
    done
}

@test "a string that only looks like a kernel's name raises no alarm" {
    echo 'const char *symbol = "_ZTS9not_there";' | icx -x c -c - -o string.o
    quiet jit calls_jit.o jit.o string.o
}
