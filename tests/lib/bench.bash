# What the benchmarks share: an empty working folder, default settings, and a stopwatch.
# shellcheck shell=bash
# shellcheck disable=SC2034 # The benchmarks read these.

export LC_ALL=C
TESTS=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
eval "$("$TESTS/toolchain/install.sh" env)"
PATH=$(realpath "${TEST_BUILD:-$TESTS/../build}")/bin:$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
for name in $(compgen -e SYCL_CC_) $(compgen -e CCACHE_); do unset "$name"; done
unset MAKEFLAGS MFLAGS MAKELEVEL SOURCE_DATE_EPOCH
export XDG_CONFIG_HOME=$work/config XDG_CACHE_HOME=$work/cache XDG_RUNTIME_DIR=$work CCACHE_DIR=$work/ccache
cd "$work" || exit

# The profile portable,pvc, as options of the bare compiler.
T3=(-fsycl '-fsycl-targets=spir64,spir64_x86_64,spir64_gen')
T3_LINK=(-Xsycl-target-backend=spir64_x86_64 -march=sse4.2 -Xsycl-target-backend=spir64_gen '-device pvc')

# measure COUNT COMMAND...: sets $wall and $cpu to the mean milliseconds of so many runs, and $peak
# to the MB of the largest process.
measure() {
    local TIMEFORMAT='%3R %3U %3S' run
    { time for ((run = 0; run < $1; run++)); do
        /usr/bin/time -f %M -o "$work/peak" "${@:2}" >/dev/null 2>&3
    done; } 3>&2 2>"$work/times"
    read -r wall cpu peak < <(awk -v runs="$1" -v kib="$(<"$work/peak")" \
        '{ printf "%.0f %.0f %.0f\n", 1000 * $1 / runs, 1000 * ($2 + $3) / runs, kib * 1024 / 1e6 }' "$work/times")
}

# ratio A B
ratio() { awk -v a="$1" -v b="$2" 'BEGIN { printf "%.2f", a / b }'; }
