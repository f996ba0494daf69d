# Compiles under `verify`, with assertions about what the cache did.
# shellcheck shell=bash
# shellcheck disable=SC2154 # bats sets $output.

# shellcheck disable=SC2034 # The suites use it.
PASTED_PRAGMA='#define PRAGMA(words) _Pragma(#words)
#define EXPANDED(words) PRAGMA(words)
#define PASTE(a, b) a##b
EXPANDED(PASTE(G, CC) PASTE(depen, dency) "late/value.h")'

# Starts a test with a.cpp, whose kernel uses the VALUE of late/value.h.
isolate_with_source() {
    isolate
    need_program icpx jq
    export SYCL_CC_CHECK=off SYCL_CC_JOURNAL=$PWD/journal
    mkdir -p project/{early,late} && cd project || return
    printf '%s\n' "$LAUNCH" '#include <value.h>' \
        'class k; void f(int *p) { launch<k>([=] { *p = VALUE; }); }' >a.cpp
    echo '#define VALUE 1' >late/value.h
}

all_compilers() { echo icpx "${TEST_OLDER_COMPILERS//:/ }"; }

compile() {
    rm -f "$SYCL_CC_JOURNAL"
    SYCL_CC_VERIFY=on run -0 sycl-c++ -fsycl -Iearly -Ilate -c "${SOURCE:-a.cpp}" "$@"
}

# passes_are CONDITION: it holds, in jq, for the array of the last compile's passes.
passes_are() {
    local passes
    passes=$(jq -sc 'map(select(.kind | test("-pass")))' "$SYCL_CC_JOURNAL")
    jq -e "length > 0 and ($1)" <<<"$passes" >/dev/null ||
        { echo "not true: $1"$'\n'"$passes" >&2 && false; }
}

hits() { compile "$@" && passes_are 'all(.served == "hit")'; }

# misses CAUSE OPTION...: a pass misses for that cause, and the next compile hits.
misses() {
    compile "${@:2}" && passes_are "any(.missed == \"$1\")" && hits "${@:2}"
}

# is_not_stored REASON OPTION...
is_not_stored() {
    compile "${@:2}" && compile "${@:2}" &&
        passes_are "any(.served != \"hit\" and (tostring | contains(\"$1\")))"
}

# other_processor FILE EDIT: makes FILE a command that runs its arguments as if sed had made that
# EDIT to the processor.
other_processor() {
    unshare -rm true || missing "user namespaces"
    sed -E "$2" /proc/cpuinfo >"$1.cpuinfo"
    cat >"$1" <<END
#!/bin/sh
exec unshare -rm sh -c 'mount --bind "\$0" /proc/cpuinfo && exec "\$@"' '$1.cpuinfo' "\$@"
END
    chmod +x "$1"
}
