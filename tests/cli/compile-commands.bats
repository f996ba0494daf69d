#!/usr/bin/env bats
# --compile-commands on databases of our own. real/editors.bats gives its results to the analysers.
# shellcheck disable=SC2030,SC2031 # Each test has its own $output.

load ../lib/common
load ../lib/fake

setup() {
    isolate
    need_program jq
    fake_oneapi "$PWD/oneapi"
    export SYCL_CC_COMPILER=$PWD/oneapi/bin/icpx SYCL_CC_PROFILE=portable
}

# entries ARGUMENT-LIST...: a database with one entry for each JSON list.
entries() {
    printf '%s\n' "$@" | jq -s --arg dir "$PWD" 'map({directory: $dir, file: .[-1], arguments: .})' >db.json
}

translated() {
    sycl-cc --compile-commands db.json | jq -r '.[].arguments | join(" ")' | sed "s,$PWD/oneapi/bin/,,"
}

@test "each file gets the real compiler, its own names, and none of our flags" {
    entries '["sycl-c++", "-c", "-o", "a.o", "a.cpp"]' '["sycl-c++", "-c", "-o", "b.o", "b.cpp"]' \
        '["/gone/sycl-cc", "-c", "c.c"]' '["sycl-cc", "--sycl-cc-profile=pvc", "-c", "d.cpp"]' \
        '["ccache", "sycl-c++", "-fno-sycl-rdc", "--sycl-cc-launcher=ccache", "-c", "e.cpp"]'
    translated | diff - <(printf '%s\n' \
        'icpx -fsycl -fsycl-targets=spir64,spir64_x86_64 -c -o '{'a.o a','b.o b'}.cpp 'icx -c c.c' \
        'icpx -fsycl -fsycl-targets=spir64_gen -c d.cpp' \
        'icpx -fno-crash-diagnostics -fsycl -fsycl-targets=spir64,spir64_x86_64 -fno-sycl-rdc -c e.cpp')
}

@test "what an analyser cannot parse is left out" {
    entries '["sycl-c++", "-fsycl-host-compiler=g++", "-fsycl-targets=nvidia_gpu_sm_80", "-c", "a.cpp"]'
    run -0 translated
    has "icpx -fsycl -c a.cpp"
}

@test "a project's settings count, and so do flags given to the action" {
    unset SYCL_CC_PROFILE
    mkdir one two && touch {one,two}/a.cpp
    echo 'profile: cpu' >one/.sycl-cc.yaml
    entries '["sycl-c++", "-c", "one/a.cpp"]' '["sycl-c++", "-c", "two/a.cpp"]'
    translated | diff - <(printf '%s\n' 'icpx -fsycl -fsycl-targets=spir64_x86_64 -c one/a.cpp' 'icpx -fsycl -c two/a.cpp')
    sycl-cc --compile-commands db.json --sycl-cc-profile=pvc | grep -c spir64_gen | grep -x 2
}

@test "a command keeps its quoting, and other compilers' entries pass unchanged" {
    cat >db.json <<'END'
[{"directory": "/", "file": "a b.cpp", "output": "é.o",
  "command": "sycl-c++ -DA=\\\"x\\\" '-DB=\\n $(id)' \"-DC=it's\" -c a\\ b.cpp"},
 {"directory": "/", "file": "b.cpp", "command": "g++   -c 'b.cpp'", "x-mine": [1, null]}]
END
    sed -i '1s/^/\xef\xbb\xbf/; s/$/\r/' db.json
    sycl-cc --compile-commands - <db.json >out.json
    [ "$(jq -c '.[1], .[0].output' out.json)" = "$(jq -c '.[1], .[0].output' db.json)" ]
    eval "set -- $(jq -r '.[0].command' out.json)"
    # shellcheck disable=SC2016 # Text that no shell may expand.
    [ "$(printf '[%s]' "${@:4}")" = '[-DA="x"][-DB=\n $(id)][-DC=it'\''s][-c][a b.cpp]' ]
}

refused() {
    printf '%b' "$1" >db.json
    run -1 --separate-stderr sycl-cc --compile-commands db.json
    [ -z "$output" ]
    # shellcheck disable=SC2154 # bats sets it.
    output=$stderr has "[database-unusable]" "${@:2}"
}

@test "a mistake is named with its line, and nothing is printed" {
    local good='{"directory": "/", "file": "a.c", "command": "gcc a.c"}'
    refused '' "db.json:1: expected a JSON array"
    refused "[$good,\n{\n\"file\": a}]" db.json:3:
    refused "[$good\n$good]" "db.json:2: expected ','"
    refused "[$good,\n\n{\"file\": \"a.c\"}]" "db.json:3: an entry needs"
    refused "[$good,\n7]" "db.json:2: an entry needs"
    refused "[$good,\n]" db.json:2:
    refused "[$good,\n{\"file" "db.json:2: unexpected end"
    refused "[]\n]" "db.json:2: text follows"
    refused "[\n${good/gcc a.c/sycl-c++ --sycl-cc-profile=portible -c a.cpp}]" db.json:2: portible
    echo '[]' | sycl-cc --compile-commands - | jq -e '. == []'
}

@test "a database past the limit is refused by the limit's name, and quickly" {
    truncate -s 2G compile_commands.json
    run -1 bash -c 'sycl-cc --compile-commands .'
    has 'limit of 1024 MiB'
}
