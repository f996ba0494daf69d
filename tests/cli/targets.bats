#!/usr/bin/env bats
# From profiles and the command's own options to the compiler's target options.
# shellcheck disable=SC2030,SC2031,SC2086 # each test has its own environment; $B and $NV are one word

load ../lib/common
load ../lib/fake

setup() {
    isolate_with_fakes
    B=-Xsycl-target-backend
    NV=nvptx64-nvidia-cuda
}

@test "five families from one profile list, with backend options only at the link" {
    export SYCL_CC_PROFILE=portable,bmg-g21,pvc,sm_90,gfx90a
    shows -c a.cpp
    has "-fsycl-targets=spir64,spir64_x86_64,spir64_gen,$NV,amdgcn-amd-amdhsa " \
        "$B=$NV --offload-arch=sm_90" "--cuda-path=$CUDA_PATH" "--rocm-device-lib-path=$FAKE/rocm"
    lacks "-device " -march " -B"
    for mode in a.o "-fno-sycl-rdc -c a.cpp"; do
        # shellcheck disable=SC2086
        shows $mode
        has "$B=spir64_gen '-device bmg-g21,pvc'" "$B=spir64_x86_64 -march=sse4.2" " -B"
    done
}

@test "every shipped profile resolves" {
    need_program jq
    sycl-cc --list-profiles --json | jq -r '.[].name' >listed
    for file in "$ROOT"/targets/profiles/*.yaml; do
        profile=${file##*/} profile=${profile%.yaml}
        grep -qxF "$profile" listed
        SYCL_CC_PROFILE=$profile shows a.o
        has -fsycl-targets=
    done
}

@test "the command's own targets win as a whole, and a bare -Xs is a choice only with a device" {
    export SYCL_CC_PROFILE=portable,sm_90
    shows -fsycl-targets=intel_gpu_pvc a.o
    lacks spir64 nvptx "$B"
    shows -Xs '-device pvc' a.o
    lacks -fsycl-targets
}

@test "a backend option that names no device goes to the targets that understand it" {
    export SYCL_CC_PROFILE=portable,pvc,sm_90
    shows -Xs -ze-opt-large-register-file a.o
    has -fsycl-targets=spir64,spir64_x86_64,spir64_gen,nvptx64-nvidia-cuda \
        "backend=spir64 -ze-opt-large-register-file" "backend=spir64_gen '-options -ze-opt-large-register-file'"
    [ "$(grep -o -e -ze-opt <<<"$output" | wc -l)" = 2 ]
    shows -Xs -cl-fast-relaxed-math a.o
    has "backend=spir64_x86_64 --bo=-cl-fast-relaxed-math"
    shows -Xs '-options -cl-opt-disable' a.o
    has "backend=spir64_gen '-options -cl-opt-disable'"
    lacks "backend=spir64 " --bo
}

@test "a profile supplies only a missing device" {
    export SYCL_CC_PROFILE=portable,pvc
    shows -fsycl-targets=spir64_gen a.o
    has "-fsycl-targets=spir64_gen a.o $B=spir64_gen '-device pvc'"
    shows -fsycl-targets=spir64_gen -Xs -device -Xs dg1 a.o
    lacks pvc
}

@test "override-targets replaces the targets and keeps options that still apply" {
    export SYCL_CC_OVERRIDE_TARGETS=on
    SYCL_CC_PROFILE=sm_90 shows -fsycl-targets=spir64_gen -Xs "-device dg1" a.o
    has "-fsycl-targets=$NV"
    lacks spir64 dg1
    SYCL_CC_PROFILE=pvc,cpu shows -fsycl-targets=spir64_gen -Xs "-device dg1 -options -g" a.o
    has "'-device pvc'" "$B=spir64_gen '-options -g'"
    lacks dg1 "$B=spir64_x86_64"
}

@test "targets in icpx.cfg and __INTEL_POST_CFLAGS are the command's own" {
    export SYCL_CC_PROFILE=pvc
    printf '# site\n-fsycl-targets=spir64 -DSITE\n' >"$FAKE/bin/icpx.cfg"
    shows -c a.cpp
    lacks -fsycl-targets
    SYCL_CC_OVERRIDE_TARGETS=on shows -c a.cpp
    has "-fsycl-targets=spir64_gen -DSITE"
    rm "$FAKE/bin/icpx.cfg"
    __INTEL_POST_CFLAGS=-fsycl-targets=spir64 shows -c a.cpp
    lacks -fsycl-targets
}

@test "the compiler's spellings stay, and ours are rewritten" {
    for list in x86_64 spir64-unknown-unknown,nvidia_gpu_sm_80 spirv64 native_cpu future_thing; do
        shows -fsycl-targets=$list -c a.cpp
        has " -fsycl-targets=$list "
    done
    shows "-fsycl-targets=SPIR64, nvptx,amdgcn,PVC,dg1" $B=amdgcn --offload-arch=gfx942 a.o
    has "-fsycl-targets=spir64,$NV,amdgcn-amd-amdhsa,spir64_gen " "'-device pvc,dg1'" \
        "$B=amdgcn-amd-amdhsa --offload-arch=gfx942"
}

@test "architectures that the compiler would drop are spelt out" {
    shows -fsycl-targets=$NV $B --offload-arch=sm_80,sm_90 -c a.cpp
    has "$B=$NV --offload-arch=sm_90 $B=$NV --offload-arch=sm_80"
    shows -fsycl-targets=$NV --offload-arch=sm_86 -c a.cpp
    has "-c a.cpp $B=$NV --offload-arch=sm_86"
    SYCL_CC_REPAIR=off run -1 sycl-c++ -fsycl-targets=$NV --offload-arch=sm_86 -c a.cpp
    has device-choice-ignored
}

@test "a compiler that builds one architecture at a time is stopped" {
    fake_oneapi "$FAKE" 2025.1.0
    SYCL_CC_PROFILE=sm_80,sm_90 run -1 sycl-c++ -c a.cpp
    has several-architectures "sm_80 and sm_90"
    run -1 sycl-c++ -fsycl-targets=amd_gpu_gfx90a,amd_gpu_gfx942 -c a.cpp
    has several-architectures
    SYCL_CC_PROFILE=nvidia run -1 sycl-c++ -c a.cpp
    has profile-needs-compiler ">=2025.3" nvidia.yaml:2
}

@test "-Xs -device is kept from opencl-aot" {
    shows -fsycl-targets=spir64_gen,spir64_x86_64 -Xs "-device pvc" a.o
    has "$B=spir64_gen '-device pvc'"
    lacks "-Xs " "$B=spir64_x86_64"
    SYCL_CC_REPAIR=off run -1 sycl-c++ -fsycl-targets=spir64_gen,spir64_x86_64 -Xs "-device pvc" a.o
    has xs-device-reaches-cpu
}

@test "an older ROCm gets the code object version that it has" {
    rm "$FAKE/rocm/oclc_abi_version_600.bc"
    SYCL_CC_PROFILE=gfx90a shows -c a.cpp
    has -mcode-object-version=5
    SYCL_CC_PROFILE=gfx90a SYCL_CC_REPAIR=off run -1 sycl-c++ -c a.cpp
    has rocm-abi-too-old
}

@test "an optional target without tools is left out, and reported at the link" {
    rm "$FAKE/bin/ocloc"
    export SYCL_CC_PROFILE=all
    shows -c a.cpp
    lacks spir64_gen warning
    shows a.o
    has "-fsycl-targets=spir64,spir64_x86_64,$NV,amdgcn" "warning: target spir64_gen needs ocloc" "left out"
}

@test "native builds for the GPUs that it finds, or for JIT" {
    export SYCL_CC_PROFILE=native SYCL_CC_SYSFS=$PWD/sys
    shows a.o
    has "-fsycl-targets=spir64 " "note:" "no GPU" native-no-gpu
    mkdir -p sys/bus/pci/devices/{a,b} sys/class/kfd/kfd/topology/nodes/{0,1}
    printf 'DRIVER=i915\nPCI_CLASS=38000\nPCI_ID=8086:0BD5\n' >sys/bus/pci/devices/a/uevent
    printf 'PCI_CLASS=20000\nPCI_ID=8086:1572\n' >sys/bus/pci/devices/b/uevent
    echo 'gfx_target_version 0' >sys/class/kfd/kfd/topology/nodes/0/properties
    echo 'gfx_target_version 90010' >sys/class/kfd/kfd/topology/nodes/1/properties
    program "$FAKE/bin/nvidia-smi" <<<'printf "9.0\n9.0\n"'
    shows a.o
    has "'-device 0x0bd5'" "=sm_90 $B=amdgcn-amd-amdhsa --offload-arch=gfx90a"
}

@test "--print-flags gives plain flags" {
    need_program jq
    run -0 sycl-cc --print-flags compile --sycl-cc-profile=jit,pvc
    [ "$output" = "-fsycl -fsycl-targets=spir64,spir64_gen" ]
    SYCL_CC_PROFILE=pvc run -0 sycl-cc --print-flags link --json
    [ "$(jq -r '.flags[3]' <<<"$output")" = "-device pvc" ]
    run -2 sycl-cc --print-flags both
}

@test "devices that the command gives for a profile's target replace the profile's" {
    SYCL_CC_PROFILE=jit,pvc shows $B=spir64_gen "-device dg1" a.o
    has "-fsycl-targets=spir64,spir64_gen" "'-device dg1'"
    lacks pvc
}

@test "a profile's flags count as the command's do" {
    printf 'targets: [pvc]\ncompile-flags: [-fno-sycl-rdc]\n' >p.yaml
    SYCL_CC_PROFILE=p.yaml shows -c a.cpp
    has "'-device pvc'" " -B"
    SYCL_CC_PROFILE=p.yaml run -0 sycl-cc --print-flags compile
    has -fno-sycl-rdc
}

@test "one output of -fsycl-device-only gets the profile's first target" {
    SYCL_CC_PROFILE=portable shows -fsycl-device-only a.cpp -o a.bc
    has "-fsycl-targets=spir64 "
}

@test "the stand-ins have an off switch" {
    SYCL_CC_PROFILE=pvc SYCL_CC_CHECK=off SYCL_CC_REPAIR=off SYCL_CC_CACHE=off shows a.o
    lacks " -B" crash
}
