#!/usr/bin/env bats
# Programs that build and do not run, each cured by its first fix.
# shellcheck disable=SC2154 # The helpers of advice.bash set $fix.
# shellcheck disable=SC2030,SC2031 # Each test has its own environment.

load ../lib/advice
load ../lib/common
load ../lib/copies

setup_file() {
    isolate
    need_program icpx ocloc opencl-aot g++
    sycl-c++ -c "$EXAMPLES/saxpy.cpp"
    sycl-c++ saxpy.o -o saxpy
    SYCL_CC_RPATH=off sycl-c++ saxpy.o -o lost
    export SAMPLES=$PWD LIB
    LIB=$(runtime_folder)
}

setup() {
    isolate
    unset ONEAPI_DEVICE_SELECTOR OCL_ICD_VENDORS OCL_ICD_FILENAMES
    ln -s "$SAMPLES"/{saxpy,saxpy.o,lost} .
}

# will_not_run CODE PROGRAM: the program fails, and --check-run says why.
will_not_run() {
    run ! "$2"
    run -1 sycl-cc --check-run "$2"
    first_finding_is "$1"
}

# Runs the --check-run that the fix names on the program $1, and expects the finding $2.
checks_to() {
    words_of "'([^']*) PROGRAM'"
    run -1 "${words[@]}" "$1"
    first_finding_is "$2"
}

@test "range-exceeds-int" {
    cat >b.cpp <<'END'
#include <sycl/sycl.hpp>
int main() { sycl::queue().parallel_for(sycl::range<1>(1UL << 31), [](sycl::id<1>) {}).wait(); }
END
    sycl-c++ b.cpp
    fails_bare range-exceeds-int ./a.out
    sycl-c++ b.cpp "$(part 'with (.*)')"
    ./a.out
}

@test "device-selector-invalid" {
    fails_bare device-selector-invalid env ONEAPI_DEVICE_SELECTOR=cpu ./saxpy
    ONEAPI_DEVICE_SELECTOR=$(part '([a-z]+:cpu)') ./saxpy
}

@test "no-image-for-device" {
    SYCL_CC_PROFILE=pvc sycl-c++ "$EXAMPLES/saxpy.cpp"
    fails_bare no-image-for-device ./a.out
    checks_to a.out no-image-for-device
    SYCL_CC_PROFILE=pvc,$(part 'add ([^ ]*) to the profile') sycl-c++ "$EXAMPLES/saxpy.cpp"
    ./a.out
}

@test "linked-without-sycl-driver" {
    g++ -no-pie saxpy.o "-L$LIB" "-Wl,-rpath,$LIB" -lsycl -lirc -lsvml -limf
    will_not_run linked-without-sycl-driver ./a.out
    "$(part 'link with ([^ ,]*)')" saxpy.o
    ./a.out
}

@test "cpu-image-too-new" {
    # The runtime then takes this CPU for one without AVX.
    local old_cpu=CL_CONFIG_CPU_TARGET_ARCH=corei7
    sycl-c++ -fsycl-targets=spir64_x86_64 -Xs -march=avx2 "$EXAMPLES/saxpy.cpp"
    fails_bare cpu-image-too-new env $old_cpu ./a.out
    env "$(part 'build with ([^,]*)')" sycl-c++ "$EXAMPLES/saxpy.cpp"
    env $old_cpu ./a.out
}

@test "sycl-runtime-not-found" {
    fails_bare sycl-runtime-not-found ./lost
    env "$(part 'to ([A-Z_]+)')=$LIB" ./lost
}

@test "sycl-runtime-of-another-release" {
    older 2022
    export LD_LIBRARY_PATH
    LD_LIBRARY_PATH=$(dirname "$older")/../lib
    will_not_run sycl-runtime-of-another-release ./lost
    [[ $(icpx --version) == *"Compiler $(part 'oneAPI ([0-9]+)')."* ]]
    LD_LIBRARY_PATH=$LIB ./lost
}

@test "no-device-available, device-hidden" {
    export ONEAPI_DEVICE_SELECTOR=level_zero:gpu
    fails_bare no-device-available ./saxpy
    checks_to saxpy device-hidden
    unset "$(part 'unset (.*)')"
    ./saxpy
}

@test "adapter-does-not-load" {
    copy_runtime rt && mkdir elsewhere && mv rt/libumf* elsewhere
    LD_LIBRARY_PATH=$PWD/rt will_not_run adapter-does-not-load ./lost
    [ -e "elsewhere/$(part 'folder of ([^ ]*)')" ]
    env "$(part 'on ([A-Z_]+)')=$PWD/rt:$PWD/elsewhere" ./lost
}

@test "adapter-missing" {
    copy_runtime rt && rm rt/libur_adapter*
    export LD_LIBRARY_PATH=$PWD/rt
    will_not_run adapter-missing ./lost
    cp "$LIB/$(part 'install ([^ ]*)' | sed s/NAME/opencl/)" rt
    ./lost
}

@test "driver-broken" {
    echo '__attribute__((constructor)) void f(void) { __builtin_trap(); }' | cc -x c - -shared -o libbad.so
    mkdir vendors && echo "$PWD/libbad.so" >vendors/bad.icd && cp "$LIB"/../etc/OpenCL/vendors/* vendors
    export OCL_ICD_VENDORS=$PWD/vendors
    will_not_run driver-broken ./saxpy
    says "remove the driver at fault"
    rm vendors/bad.icd
    ./saxpy
}
