#!/usr/bin/env bats
# Nothing that a release offered or stored may break.

load ../lib/common
load ../lib/backend
load ../lib/fake
load ../lib/release

setup() {
    need_program jq
    isolate_with_fakes
    RELEASE=$ROOT/tests/releases/39b8f1a
}

@test "the actions, settings, profiles, codes and JSON fields of 39b8f1a are all there" {
    offered >now
    [ "$(wc -l <"$RELEASE/offered.txt")" -gt 250 ]
    run -1 grep -vxFf now "$RELEASE/offered.txt"
}

@test "settings, profile and rule files of 39b8f1a open whole" {
    export SYCL_CC_CONFIG=$RELEASE/settings.yaml
    run -0 sycl-cc --show-config
    [ "$(grep -c 'settings.yaml:' <<<"$output")" -eq 22 ]
    run -0 sycl-cc --print-flags link --sycl-cc-compiler=icpx --sycl-cc-cuda-path=
    has '-device pvc,bmg-g21' -ze-opt-large-register-file --offload-arch=sm_80 per_kernel
    echo 'site: job 7 needs module oneapi' >log
    run -1 sycl-cc --explain-log log
    has 'module oneapi is not loaded [site-module]'
    lacks config-invalid
}

@test "the space of an earlier release's entries and precompiled headers is given back" {
    local top=$XDG_CACHE_HOME/sycl-cc/v1
    mkdir -p "$top/steps" "$top/pch-$EUID" && chmod -R go-w "$top"
    echo old >"$top/steps/36e0d3e6769fca3a1588955a56bc8864"
    echo old >"$top/pch-$EUID/a.pch"
    fake_tool ocloc
    echo kernel >in.spv
    aot && aot
    ran 1
    [ ! -e "$top" ]
}
