# Shared by every bats file: a private home, cache and temp folder, and a few assertions.
# shellcheck shell=bash
# shellcheck disable=SC2034,SC2154 # bats sets $output and $status; test files read the rest.

bats_require_minimum_version 1.5.0

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
BUILD=${TEST_BUILD:-$ROOT/build}
EXAMPLES=$ROOT/tests/examples

# Starts a test in an empty folder, with none of the user's settings.
isolate() {
    local name
    for name in $(compgen -e SYCL_CC_); do unset "$name"; done
    [ -z "${TEST_COMPILER:-}" ] || export SYCL_CC_COMPILER=$TEST_COMPILER
    # make exports its own command-line variables, which the fixture projects would pick up.
    unset MAKEFLAGS MFLAGS MAKELEVEL LD_LIBRARY_PATH CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS
    local base=${BATS_TEST_TMPDIR:-$BATS_FILE_TMPDIR}
    export HOME=$base/home TMPDIR=$base/tmp XDG_RUNTIME_DIR=$base/run
    export XDG_CACHE_HOME=$HOME/.cache XDG_CONFIG_HOME=$HOME/.config
    export PATH=$BUILD/bin:$PATH
    mkdir -p "$HOME" "$TMPDIR" "$base/work"
    mkdir -p "$XDG_RUNTIME_DIR" && chmod 700 "$XDG_RUNTIME_DIR"
    cd "$base/work" || return
}

# Skips the test for want of $1. In CI that is a failure.
missing() {
    if [ -n "${CI:-}" ]; then
        echo "CI needs $1" >&2
        return 1
    fi
    skip "needs $1"
}

need_program() {
    local program
    for program; do command -v "$program" >/dev/null || missing "$program"; done
}

need_variable() {
    local name
    for name; do [ -n "${!name:-}" ] || missing "\$$name"; done
}

# The last `run` printed each argument.
has() {
    local text
    for text; do
        [[ $output == *"$text"* ]] || {
            printf 'expected: %s\nin: %s\n' "$text" "$output" >&2
            return 1
        }
    done
}

# The last `run` printed none of the arguments.
lacks() {
    local text
    for text; do
        [[ $output != *"$text"* ]] || {
            printf 'did not expect: %s\nin: %s\n' "$text" "$output" >&2
            return 1
        }
    done
}
