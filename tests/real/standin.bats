#!/usr/bin/env bats
# Repairs and split device lists, on the real tools.
# shellcheck disable=SC2154 # bats sets $stderr.

load ../lib/common

setup() {
    isolate
    need_program icpx ocloc
    export SYCL_CC_VERBOSE=on
}

# same_as_ocloc VERDICT LIST [ARGS...]: the stand-in writes and prints just what ocloc does.
same_as_ocloc() {
    local args=(-file tiny.spv -output_no_suffix -spirv_input -device "${@:2}")
    [ -f tiny.spv ] ||
        icpx -fsycl-device-only -fsycl-device-obj=spirv "$EXAMPLES/tiny.cpp" -o tiny.spv
    ocloc -output theirs "${args[@]}" >theirs.log
    "$BUILD/libexec/sycl-cc/tools/ocloc" -output ours "${args[@]}" >ours.log 2>trace.log
    output=$(cat trace.log)
    has "$1"
    cmp ours theirs
    diff ours.log theirs.log
}

# The link works, and with repair off fails with the explanation $1.
repaired() {
    run -0 sycl-c++ "$EXAMPLES/tiny.cpp" "${@:2}" -o app
    has "[$1]" 'repair: '
    run -0 sycl-cc --inspect app
    has tiny
    SYCL_CC_VERBOSE=off SYCL_CC_REPAIR=off run ! sycl-c++ "$EXAMPLES/tiny.cpp" "${@:2}" -o app
    has "[$1]"
}

@test "a split list is byte-equal to ocloc's own" {
    local pvc=(-device_options pvc -ze-intel-enable-auto-large-GRF-mode)
    same_as_ocloc 'built apart' pvc,dg2,bmg-g21 "${pvc[@]}"
    same_as_ocloc 'built apart' bmg-g21,pvc "${pvc[@]}"
    lacks 'cache: miss'
    same_as_ocloc 'built apart' dg2,bmg-g21 "${pvc[@]}"
    same_as_ocloc 'built apart' tgllp,12.60.7,mtl-h
    same_as_ocloc 'built apart' dg1,pvc -options -cl-opt-disable "${pvc[@]}"
}

@test "families, repeats and an old ocloc are built whole" {
    need_variable TEST_OLD_OCLOC
    same_as_ocloc 'built together' pvc,12.60.7
    same_as_ocloc 'built together' pvc,pvc
    same_as_ocloc 'built together' pvc,xe-hpg
    PATH=$TEST_OLD_OCLOC:$PATH same_as_ocloc 'built together' skl,tgllp
}

@test "CUDA 13's fatbinary is repaired" {
    need_variable TEST_CUDA13
    CUDA_PATH=$TEST_CUDA13 SYCL_CC_PROFILE=sm_90 repaired fatbinary-image-option
}

@test "an ocloc without -device_options is repaired" {
    need_variable TEST_OLD_OCLOC
    PATH=$TEST_OLD_OCLOC:$PATH SYCL_CC_PROFILE=pvc repaired ocloc-device-options-unsupported
}

@test "the compiler's name for intel_gpu_arl_h is repaired" {
    repaired ocloc-alias-unknown -fsycl-targets=intel_gpu_arl_h
}
