#!/usr/bin/env bats
# Checks before the work, and the doctor.
# shellcheck disable=SC2030,SC2031 # each test has its own environment

load ../lib/common
load ../lib/fake

setup() { isolate_with_fakes; }

refused() {
    run -1 sycl-c++ "$@"
    [ ! -e "$CALLS" ]
}

@test "a misspelt target gets a suggestion" {
    refused -fsycl-targets=spir64,spir64_x64_64 -c a.cpp
    has "did you mean 'spir64_x86_64'" sycl-target-invalid
}

@test "spir64_gen and amdgcn need a device" {
    refused -fsycl-targets=spir64_gen a.cpp
    has "one must be named" ocloc-device-not-given
    grep -E '\<spir64\>.*all Intel GPUs' <<<"$output"
    refused -fsycl-targets=amdgcn -c a.cpp
    has amdgpu-arch-not-given
}

@test "each missing tool is named, with who asked for it" {
    rm "$FAKE"/bin/{ocloc,opencl-aot,lld} "$CUDA_PATH/bin/fatbinary"
    SYCL_CC_PROFILE=portable refused a.cpp
    has opencl-aot-missing "profile 'portable' (SYCL_CC_PROFILE)" "$FAKE/bin, PATH"
    SYCL_CC_PROFILE=pvc,gfx90a,sm_90 refused a.cpp
    has ocloc-missing intel-ocloc amd-lld-missing "needs fatbinary"
}

@test "a tool is found where the driver looks: by -B, COMPILER_PATH and its prefixed name" {
    export SYCL_CC_PROFILE=pvc
    mkdir elsewhere
    mv "$FAKE/bin/ocloc" elsewhere
    refused a.o
    has ocloc-missing
    shows -Belsewhere a.o
    COMPILER_PATH=$PWD/elsewhere shows a.o
    mv elsewhere/{,x86_64-unknown-linux-gnu-}ocloc
    shows -Belsewhere/x86_64-unknown-linux-gnu- a.o
    PATH=$PATH:$PWD/elsewhere shows a.o
}

@test "a compiler without libspirv is stopped, unless the command names one" {
    export SYCL_CC_PROFILE=sm_90
    rm "$FAKE"/lib/clc/libspirv-nvptx64.bc
    refused -c a.cpp
    has libspirv-missing "$FAKE/lib/clc"
    shows -fsycl-libspirv-path=mine.bc -c a.cpp
    SYCL_CC_PROFILE=gfx90a shows -c a.cpp
}

@test "toolkits are checked where they were named" {
    SYCL_CC_PROFILE=sm_90 SYCL_CC_CUDA_PATH=/nowhere refused -c a.cpp
    has cuda-toolkit-not-found "/nowhere (SYCL_CC_CUDA_PATH)"
    SYCL_CC_PROFILE=gfx90a refused --rocm-path=/nowhere -c a.cpp
    has rocm-device-libs-missing
    SYCL_CC_PROFILE=gfx1250 refused -c a.cpp
    has rocm-unknown-arch gfx1250
}

@test "being on PATH is not proof" {
    program "$FAKE/bin/ocloc" <<<'echo "Error! Loading of IGC library has failed! Filename: libigc.so.2"; exit 250'
    SYCL_CC_PROFILE=pvc refused a.o
    has igc-library-missing
    program "$FAKE/bin/ocloc" <<<'echo "ocloc: error while loading shared libraries: libocloc.so" >&2; exit 127'
    SYCL_CC_PROFILE=pvc refused a.o
    has tool-cannot-start libocloc.so
}

@test "the tool judges a device that the tables lack" {
    SYCL_CC_PROFILE=nvl-s shows a.o
    has "'-device nvl-s'"
    SYCL_CC_PROFILE=pvc,zzz refused -c a.cpp
    has "names device zzz" ocloc-unknown-device
}

@test "a compile goes on when only its link would fail, and warns where a person looks" {
    need_program script
    rm "$FAKE/bin/ocloc"
    export SYCL_CC_PROFILE=pvc
    refused -fno-sycl-rdc -c a.cpp
    run -0 sycl-c++ -c a.cpp
    [ -z "$output" ]
    run -0 sycl-c++ --sycl-cc-verbose -c a.cpp
    has "warning: target spir64_gen needs ocloc" "the link will fail"
    run -0 script -qec "sycl-c++ -c a.cpp" /dev/null
    has "the link will fail"
    SYCL_CC_CHECK=off run -0 sycl-c++ a.o
}

@test "a check is remembered until the tool or its environment changes" {
    export SYCL_CC_PROFILE=pvc
    probes() { sycl-c++ a.o && [ "$(wc -l <"$PROBES")" = "$1" ]; }
    # The real program is a copy of bash, behind a script.
    mv "$FAKE/bin/ocloc" "$FAKE/bin/ocloc.sh" && cp "$BASH" "$FAKE/bin/ocloc-1.0"
    # shellcheck disable=SC2016 # The script expands these.
    program "$FAKE/bin/ocloc" <<<'exec "$0-1.0" "$0.sh" "$@" $SITE'
    probes 1
    probes 1
    IGC_Something=1 probes 2
    SITE=-more probes 3
    echo '# upgraded' >>"$FAKE/bin/ocloc-1.0"
    probes 4
    mv "$FAKE/bin/ocloc" script
    run -1 sycl-c++ a.o
    cp script "$FAKE/bin/ocloc"
    probes 5
    for entry in "$XDG_CACHE_HOME"/sycl-cc/v2/?/?/*; do echo damaged >"$entry"; done
    probes 6
}

@test "nothing is remembered of a script whose real program cannot be seen" {
    export SYCL_CC_PROFILE=pvc
    sycl-c++ a.o && sycl-c++ a.o
    [ "$(wc -l <"$PROBES")" = 2 ]
}

@test "a probe that hangs lets the build go on, and is not tried on every call" {
    # shellcheck disable=SC2016
    program "$FAKE/bin/ocloc" <<<'echo hang >>"$PROBES"; sleep 600'
    export SYCL_CC_PROFILE=pvc
    sycl-c++ a.o
    sycl-c++ a.o
    [ "$(wc -l <"$PROBES") $(wc -l <"$CALLS")" = "1 2" ]
}

@test "--doctor shows each family, and what the missing one needs" {
    need_program jq
    rm "$FAKE/bin/opencl-aot"
    run -0 sycl-cc --doctor
    has "Compiler 2025.3.2" "spir64_gen      ready" "spir64_x86_64   NOT READY" opencl-aot-missing fix:
    run -0 sycl-cc --doctor --json
    [ "$(jq -c '[.families[].ready]' <<<"$output")" = "[true,false,true,true,true]" ]
    [ "$(jq -c '.families[4].devices' <<<"$output")" = '["gfx90a","gfx942","gfx1100","gfx1201"]' ]
}

@test "--doctor PROFILE builds a kernel, and believes only a program that was written" {
    run -1 sycl-cc --doctor jit
    has "jit: a test kernel DOES NOT BUILD"
    # shellcheck disable=SC2016
    sed -i '$i for word; do [ "$last" != -o ] || touch "$word"; last=$word; done' "$FAKE/bin/icpx"
    run -0 sycl-cc --doctor portable
    has "portable: a test kernel builds"
    rm "$FAKE/bin/opencl-aot"
    run -1 sycl-cc --doctor portable
    has "portable: a test kernel DOES NOT BUILD"
    run -0 sycl-cc --doctor jit
    has "jit: a test kernel builds"
}
