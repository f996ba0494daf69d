# What a release offers. With TEST_BUILD naming a build of that release, this made its offered.txt
# in tests/releases.
# shellcheck shell=bash

# Prints each action, setting, profile, diagnostic code and JSON field, one a line.
offered() {
    sycl-cc --sycl-cc-help | awk '$1 ~ /^--/ && /^  / { print "action", $1 }'
    sycl-cc --show-config | awk '{ print "setting", $1 }'
    sycl-cc --list-profiles --json | jq -r '"profile " + .[].name'
    sycl-cc --list-diagnostics --json | jq -r '"code " + .[].code'
    echo 'llvm-foreach: No such file or directory' >log
    local action words
    for action in '--doctor jit' --list-profiles --list-targets --list-diagnostics --show-config \
        '--print-flags link' '--explain usage' '--explain-log log' '--inspect sycl-cc' --cache-stats; do
        read -ra words <<<"$action"
        sycl-cc "${words[@]/#sycl-cc/$BUILD/bin/sycl-cc}" --json 2>/dev/null |
            jq -r --arg action "${words[0]}" 'paths | "field \($action) \(map(strings) | join("."))"'
    done | sort -u
}
