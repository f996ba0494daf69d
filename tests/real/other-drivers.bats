#!/usr/bin/env bats
# The new offload driver, and icpx's own clang++, which is as near to open-source DPC++ as we get.
# shellcheck disable=SC2016,SC2030,SC2031 # jq has variables, and each test its own environment.

load ../lib/common
load ../lib/kernels

setup() {
    isolate
    need_program icpx ocloc opencl-aot jq
    need_variable CUDA_PATH HIP_DEVICE_LIB_PATH
    export SYCL_CC_JOURNAL=$PWD/journal SYCL_CC_JOBS=4
    busy_program >busy.cpp
}

journal_shows() { jq -se "$1" journal >/dev/null || { jq -c '[.tool, .device, .served]' journal && false; }; }

# builds_twice OPTION...: the second time, every pass and backend tool hits, and gives the same bytes.
builds_twice() {
    export SYCL_CC_PROFILE=portable,pvc,bmg-g21,sm_80,gfx90a
    sycl-c++ "$@" -c busy.cpp
    journal_shows 'any(.served == "shared")'
    sycl-c++ "$@" busy.o -o app >/dev/null
    sycl-cc --inspect app --require "$SYCL_CC_PROFILE"
    # Some slow tool started while another ran.
    journal_shows 'map(select(.kind == "backend" and .served == "ran" and (.tool | test("ocloc|opencl-aot|ptxas")))) | sort_by(.start_us) |
        [range(1; length) as $i | .[$i].start_us < .[$i - 1].start_us + .[$i - 1].wall_us] | any'
    rm journal && mv app first
    sycl-c++ "$@" -c busy.cpp
    sycl-c++ "$@" busy.o -o app >/dev/null
    journal_shows 'map(select(.kind | test("-pass|backend"))) | all(.served == "hit") and
        (["ocloc", "opencl-aot", "ptxas", "llvm-spirv"] - map(.tool) == [])'
    cmp app first
    SYCL_CC_VERIFY=on sycl-c++ "$@" busy.cpp -o verified >/dev/null
}

@test "the new driver shares passes, and runs and caches its tools side by side" {
    builds_twice --offload-new-driver
}

@test "so does clang++" {
    SYCL_CC_COMPILER=$(icpx -print-prog-name=clang++) builds_twice
}

@test "programs of both run on the CPU" {
    export SYCL_CC_PROFILE=portable,pvc,bmg-g21 ONEAPI_DEVICE_SELECTOR=opencl:cpu
    sycl-c++ --offload-new-driver "$EXAMPLES/saxpy.cpp" -o new >/dev/null
    SYCL_CC_COMPILER=$(icpx -print-prog-name=clang++) sycl-c++ "$EXAMPLES/saxpy.cpp" -o clang >/dev/null
    [ "$(./new && ./clang)" = $'saxpy: ok\nsaxpy: ok' ]
}

@test "a failure of a tool below the new driver is explained once" {
    run ! sycl-c++ --offload-new-driver -fsycl-targets=spir64_gen -Xs '-device pvc,bmg-g21 -no-such-option' busy.cpp
    [ "$(grep -c 'error: .*\[ocloc-invalid-option\]' <<<"$output")" = 1 ]
    [ ! -e a.out ]
}
