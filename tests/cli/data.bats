#!/usr/bin/env bats
# The shipped YAML files are checked as users' files are.

load ../lib/common
load ../lib/fake

setup() {
    mkdir -p "$BATS_TEST_TMPDIR"/tree/{bin,share/sycl-cc}
    TREE=$BATS_TEST_TMPDIR/tree DATA=$BATS_TEST_TMPDIR/tree/share/sycl-cc
    cp "$BUILD/bin/sycl-cc" "$TREE/bin"
    cp -R "$ROOT/configs" "$ROOT/targets" "$DATA"
    isolate_with_fakes
    touch a.cpp
    GEN=$(cd "$ROOT" && echo targets/families/*gen*.yaml)
}

# spoil FILE SED-SCRIPT: sets $place to the file and the first line that changed.
spoil() {
    sed -i "$2" "$DATA/$1"
    place=$1:$(awk 'NR == FNR { old[FNR] = $0; next } old[FNR] != $0 { print FNR; exit }' "$ROOT/$1" "$DATA/$1"):
}

@test "a misspelt key in a family file names its line and the nearest key" {
    spoil "$GEN" 's/^    variables:/    varaibles:/'
    run -1 "$TREE/bin/sycl-cc" -c a.cpp --sycl-cc-profile=pvc
    has "$place" "unknown key 'varaibles'; did you mean 'variables'?"
    [ ! -e "$CALLS" ]
}

@test "a number out of range, a wrong type and a bad pattern are refused" {
    spoil configs/compilers.yaml "s/^foreign:.*/foreign: '('/"
    run -1 "$TREE/bin/sycl-cc" -c a.cpp
    has "$place" '[config-invalid]'
    cp "$ROOT/configs/compilers.yaml" "$DATA/configs"
    for script in 's/cost: [0-9]*/cost: -1/' 's/cost: [0-9]*/cost: lots/' 's/cost: [0-9]*/cost: {a: b}/'; do
        cp "$ROOT/$GEN" "$DATA/$GEN"
        spoil "$GEN" "$script"
        run -1 "$TREE/bin/sycl-cc" -c a.cpp --sycl-cc-profile=pvc
        has "$place" '[config-invalid]'
    done
}

@test "x- keys are free, and a file is read only when it is needed" {
    echo 'x-site: {anything: [1]}' >>"$DATA/configs/compilers.yaml"
    echo 'no-such-key: 1' >>"$DATA/configs/rules/runtime.yaml"
    run -0 "$TREE/bin/sycl-cc" -c a.cpp
    run "$TREE/bin/sycl-cc" --list-diagnostics
    has "key 'no-such-key'"
}
