#!/usr/bin/env bats
# The journal and --time-report.
# shellcheck disable=SC2016,SC2154 # jq and the fake tools expand these; bats sets $stderr.

load ../lib/common
load ../lib/plans
load ../lib/backend

setup() {
    need_program jq
    isolate_with_plans
    export SYCL_CC_JOURNAL=$PWD/journal
}

# The fake compiler is a script, so each call probes it twice before it asks for the plan.
ASKING=3

# step ID SECONDS FIELDS [START]: a line of the journal.
step() {
    jq -nc --arg id "$1" --argjson s "$2" --argjson at "${4:-0}" '{version: 1, id: $id,
        kind: "other", tool: "clang", status: 0, start_us: ($at * 1e6), wall_us: ($s * 1e6),
        cpu_us: ($s * 1e6), peak_kib: 1024, cores: 2} + {'"$3"'}' >>journal
}

# The JSON report makes this jq expression true.
reports() {
    sycl-cc --time-report journal --json >report
    jq -e "$1" report >/dev/null || { cat report && false; }
}

@test "each step of a plan gets a line, with its kind, target, source and cost" {
    pass 'sleep 0.2' -triple nvptx64-nvidia-cuda -fsycl-is-device -target-cpu sm_80 -o @T@/d.bc a.cpp
    pass 'exit 1' -triple x86_64 @T@/d.bc -o a.o a.cpp
    run -1 sycl-c++ -c a.cpp
    run -0 jq -r '[.version, .kind, .tool, .target, .device, .status] | join(" ")' <(tail -n "+$ASKING" journal)
    [ "$output" = $'1 other icpx   0\n1 device-pass clang nvptx64 sm_80 0\n1 host-pass clang   1' ]
    jq -es --arg dir "$PWD" '.[-2] | .source == $dir + "/a.cpp" and .output == $dir + "/a.o"
        and .wall_us >= 200000 and .cpu_us < .wall_us and .peak_kib > 0' journal
    reports ".calls == 1 and .steps == $ASKING + 2 and .failed == 1"
}

@test "a declined graph, a plain C compile and a stand-in's hit are journalled" {
    pass true -o a.o a.cpp
    sycl-c++ -c a.cpp -fmodules
    touch b.c
    sycl-cc -c b.c
    fake_tool ocloc
    echo image >in.spv
    SYCL_CC_CACHE=on TOOL_DOES='sleep 0.1' aot
    SYCL_CC_CACHE=on aot
    reports '.hits == 1 and .saved_us >= 100000 and .devices[0].name == "pvc"
        and .declined[0].name == "graph-option" and (.declined[0].example | contains("-fmodules"))
        and ([.kinds[].name] | sort) == ["backend", "host-pass", "other", "whole-call"]'
}

@test "64 writers at once lose and mix no line" {
    for _ in {1..5}; do job llvm-link true; done
    seq 64 | xargs -P 64 -I '{}' sycl-c++ -c a.cpp -o '{}.o'
    [ "$(jq -r .id journal | sort -u | wc -l)" -eq $((64 * (ASKING + 5))) ]
    reports ".calls == 64 and .steps == 64 * ($ASKING + 5) and .skipped_lines == 0"
}

@test "torn and foreign lines are skipped and counted, and do not swallow the next" {
    step a.1 1 ''
    step a.2 1 'version: 2'
    step a.3 1 'wall_us: -5'
    printf '\nmake: done\n[1]\n\0\n{"version":1,"id":"a.4","ki' >>journal
    job llvm-link true
    sycl-c++ -c a.cpp
    reports ".steps == $ASKING + 2 and .skipped_lines == 6"
    run -0 sycl-cc --time-report journal
    has 'lines skipped: 6'
}

@test "a journal that cannot be written warns once and does not fail the build" {
    pass 'touch $out' -o a.o a.cpp
    touch b.c
    for SYCL_CC_JOURNAL in "$PWD/no/folder" /dev/full "$PWD"; do
        for source in a.cpp b.c; do
            run -0 sycl-cc -c "$source"
            [ "$(grep -c '^sycl-cc: warning: .*\[journal-unwritable\]' <<<"$output")" -eq 1 ]
        done
    done
    [ -e a.o ]
}

@test "the report ranks kinds, targets, sources, images and memory" {
    step a.1 30 'kind: "device-pass", target: "spir64", source: "/p/slow.cpp", peak_kib: 2097152'
    step b.1 10 'kind: "device-pass", target: "spir64", source: "/p/cheap.cpp"'
    for device in pvc dg1; do
        step "c.$device" 25 'kind: "backend", tool: "ocloc", target: "spir64_gen", output: "/p/app",
            device: "'"$device"'", kernels: ["fft<float>"], kernel_count: 9' 100
    done
    reports '.elapsed_us == 55e6 and .wall_us == 90e6 and .kinds[0].name == "backend"
        and [.sources[].name] == ["/p/slow.cpp", "/p/cheap.cpp"] and .tools[0].wall_us == 50e6
        and (.images | length) == 1 and .images[0].steps == 2 and .memory[0].file == "/p/slow.cpp"'
    run -0 sycl-cc --time-report - <journal
    has '50.0 s  56%  spir64_gen in app: fft<float> and 8 more' '2 GiB  device-pass clang (spir64): /p/slow.cpp'
    [ "${#lines[@]}" -lt 40 ]
}

@test "a step inside another counts once" {
    step b.1 8 'within: "a.1", kind: "backend"' 1
    step a.1 10 'kind: "whole-call", declined: {"graph-off": "it is turned off"}'
    reports '.calls == 1 and .wall_us == 10e6 and .cpu_us == 10e6 and .kinds[1].wall_us == 2e6
        and .declined[0].wall_us == 10e6'
}

@test "the changes follow from the figures" {
    step a.1 100 'declined: {"graph-off": "off"}'
    reports '[.changes[] | [.code, .saving_us]] == [["graph-on", 50e6]]'
    # With both cores busy, running things side by side gains nothing.
    step b.1 100 'declined: {"cache-option": "option -q"}'
    reports '[.changes[].code] == ["cache-bypassed"] and (.changes[0].text | endswith("option -q"))'
    step c.1 100 'target: "spir64_gen", device: "pvc"' 100
    step d.1 10 'target: "spir64_gen", device: "dg1"' 100
    step e.1 5 'target: "spir64"' 110
    reports '(.changes | length) == 3 and .changes[0].code == "fewer-targets"'
}

@test "more jobs are not advised where one source is the whole build" {
    step a.1 1 'source: "a.c"'
    step b.1 1 'source: "b.c"' 1
    step k.1 40 'source: "k.cpp"' 2
    reports '[.changes[].code] == ["split-source"]'
}

@test "the target whose pass is shared is not the one to leave out" {
    step a.1 100 'kind: "device-pass", target: "spir64"'
    step a.2 0 'kind: "device-pass", target: "spir64_gen", served: "shared"' 100
    step a.3 30 'target: "spir64_gen"' 100
    reports '.changes[] | select(.code == "fewer-targets") | .text | contains("spir64_gen")'
}

@test "--trace puts steps that overlap in different lanes" {
    step a.1 2 'source: "/p/a \"b\".cpp"'
    step b.1 2 '' 1
    step c.1 1 '' 2.5
    echo torn >>journal
    sycl-cc --time-report journal --trace >trace
    jq -e '[.traceEvents[] | [.ph, .tid, .ts, .dur]] == [["X", 1, 0, 2e6], ["X", 2, 1e6, 2e6], ["X", 1, 2.5e6, 1e6]]
        and .traceEvents[0].name == "clang a \"b\".cpp" and .otherData.skipped_lines == 1' trace
}

@test "an empty journal is reported, and a missing one is misuse" {
    run -2 sycl-cc --time-report journal
    has 'cannot read journal'
    run -2 sycl-cc --time-report .
    touch journal
    reports '.steps == 0 and .changes == []'
    sycl-cc --time-report journal --trace | jq -e '.traceEvents == []'
    run -2 sycl-cc --time-report journal --trace --json
}

@test "--explain knows the names that the report prints" {
    pass true -o a.o a.cpp
    sycl-c++ -c a.cpp -fmodules
    local name
    for name in $(sycl-cc --time-report journal --json | jq -r '.kinds[].name, .declined[].name') new-file; do
        run -0 sycl-cc --explain "$name"
        has "$name: a "
    done
    run -2 sycl-cc --explain cache-tiem
    has "did you mean 'cache-time'"
}
