#!/usr/bin/env bats
# Scripts in front of a backend tool: the cache follows what they really run.
# shellcheck disable=SC2016,SC2030,SC2031 # Scripts expand in the fake tools.

load ../lib/common
load ../lib/backend
load ../lib/fake

setup() {
    isolate
    fake_tool ocloc
    export REAL=$BATS_TEST_TMPDIR/tools/ocloc PATH=$PWD/site:$PATH
    echo kernel >in.spv
}

# runs COUNT COMMAND...: after the command, twice, the tool has run so many times in all.
runs() {
    "${@:2}" && "${@:2}" && ran "$1"
}

@test "options from a variable, a sourced file or a second script are in the key" {
    program site/ocloc <<<". '$PWD/site.sh'; exec '$PWD/second'"' "$@" $SITE_FLAGS $SOURCED'
    program second <<<'exec "$REAL" "$@"'
    : >site.sh
    runs 1 aot
    SITE_FLAGS=-a runs 2 aot
    echo SOURCED=-b >site.sh && runs 3 aot
    program second <<<'exec "$REAL" "$@" -c' && runs 4 aot
    : >site.sh && program second <<<'exec "$REAL" "$@"' && runs 4 aot
}

@test "so are options that only real builds get, and the tool's variables that a script sets" {
    program site/ocloc <<'END'
export IGC_Width=$WIDTH
case "$*" in *probe.spv*) exec "$REAL" "$@" ;; esac
exec "$REAL" "$@" $SITE_FLAGS
END
    runs 1 aot
    SITE_FLAGS=-a runs 2 aot
    WIDTH=16 runs 3 aot
    # This one makes the tool write further files.
    SITE_FLAGS=-gen_file runs 5 aot
}

@test "a variable that picks the release picks the entry" {
    fake_tool ocloc "$PWD/new" && echo newer >>new/ocloc-1.0
    PATH=$PWD/site:$PATH
    program site/ocloc <<<'exec "${RELEASE:-$REAL}" "$@"'
    runs 1 aot
    RELEASE=$PWD/new/ocloc runs 2 aot
}

@test "a script that picks another release for real builds than for the probe is not cached" {
    fake_tool ocloc "$PWD/new"
    PATH=$PWD/site:$PATH
    program site/ocloc <<END
case "\$*" in *probe.spv*) exec "$REAL" "\$@" ;; esac
exec "$PWD/new/ocloc" "\$@"
END
    runs 2 aot
}

@test "a script that goes on after the tool is not cached, and the statistics say why" {
    program site/ocloc <<<'"$REAL" "$@" || exit; [ -z "$STAMP" ] || echo "$STAMP" >>"$2"'
    aot
    STAMP=signed aot
    grep signed out.bin
    run -0 sycl-cc --cache-stats
    has 'does not end in an exec'
}

@test "a script that changes its input in place does so once" {
    program site/ocloc <<<'case "$*" in *probe.spv*) ;; *) echo patched >>"$4" ;; esac; exec "$REAL" "$@"'
    aot
    [ "$(cat out.bin)" = $'image of kernel\npatched' ]
}

@test "a script may first ask the tool something" {
    program site/ocloc <<<'"$REAL" --version || exit; exec "$REAL" "$@"'
    runs 1 aot
}

@test "what a script prints or silences is not replayed for another run" {
    program site/ocloc <<<'echo "module $MODULE"; [ -z "$QUIET" ] || exec >/dev/null; exec "$REAL" "$@"'
    export TOOL_DOES='echo built'
    QUIET=1 aot
    MODULE=1 aot
    MODULE=2 run -0 aot
    [ "$output" = $'module 2\nbuilt' ]
}
