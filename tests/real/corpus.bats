#!/usr/bin/env bats
# A part of the differential corpus; `make corpus` runs all of it.

load ../lib/common

setup() {
    isolate
    need_program icpx objcopy readelf
    need_variable CUDA_PATH HIP_DEVICE_LIB_PATH
}

@test "generated programs give the compiler's status, messages and bytes" {
    run -0 "$ROOT/tests/corpus/compare.sh" 1 120
    has '120 programs' '; 0 differ'
    [[ $output =~ \ [1-9][0-9]{2}\ passes\ shared,\ [1-9][0-9]+\ skipped ]]
}

@test "edited programs give the same bytes when their passes are forked" {
    run -0 "$ROOT/tests/corpus/edits.sh" 1 12
    [[ $output =~ ,\ [1-9][0-9]+\ of\ them\ from\ an\ earlier\ pause\;\ 0\ differ ]]
}
