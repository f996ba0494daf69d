#!/usr/bin/env bats
# The `verify` setting, on a fake tool whose result depends on something that no key can hold.
# shellcheck disable=SC2016,SC2030,SC2031 # Scripts expand in the fake tools.

load ../lib/common
load ../lib/backend

setup() {
    isolate
    fake_tool ocloc
    echo kernel >in.spv
    aot
    export SYCL_CC_VERIFY=on
}

@test "a hit is run again, and passes when it agrees" {
    SYCL_CC_VERBOSE=on run -0 aot
    has 'verify: ocloc for spir64_gen pvc (from the cache) agrees'
    ran 2
}

@test "a step that ran plainly is not run again" {
    DEVICE=dg1 aot
    ran 2
}

@test "other bytes fail the step, with their place, and the entry goes" {
    TOOL_DOES='content=kernal' run -1 aot
    has '[verify-failed]' 'ocloc for spir64_gen pvc (from the cache)' \
        "out.bin, line 1: 'image of kernel' where the compiler gives 'image of kernal'"
    SYCL_CC_VERIFY=off TOOL_DOES='content=kernal' aot
    [ "$(cat out.bin)" = 'image of kernal' ]
}

@test "other messages fail it" {
    TOOL_DOES='echo "warning: spills" >&2' run -1 aot
    has "the messages, line 1: nothing where the compiler gives 'warning: spills'"
}

@test "another status fails it" {
    TOOL_DOES='exit 245' run -1 aot
    has 'status 0 where the compiler ends with status 245'
}

@test "a tool that does not agree with itself is not blamed on the cache" {
    TOOL_DOES='content=$$' run -0 aot
    has '[verify-undecided]'
}
