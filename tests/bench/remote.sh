#!/usr/bin/env bash
# Times whole builds of workload/ with a remote cache and through Slurm, both on loopback, and replays
# one for more cores. Slurm needs root.
# Usage: remote.sh [quick|full]
set -euo pipefail
# shellcheck source=../lib/bench.bash
. "$(dirname "$0")/../lib/bench.bash"
# shellcheck source=../lib/servers.bash
. "$TESTS/lib/servers.bash"
trap 'stop_servers "$work"; rm -rf "$work"' EXIT
export SYCL_CC_PROFILE=portable,pvc
directions=$([ "${1:-quick}" = full ] && echo 30 || echo 12)

# build NAME COMMAND...: in a new folder with an empty local cache. Sets $wall and $cpu.
build() {
    cp -r "$TESTS/bench/workload" "$1"
    XDG_CACHE_HOME=$work/$1.cache SYCL_CC_JOURNAL=$work/$1.journal \
        measure 1 "${@:2}" -s -C "$work/$1" DIRECTIONS="$directions" 2>"$1.log"
    printf '%-16s %6d ms, %5s times as fast as icpx\n' "$1" "$wall" "$(ratio "${bare:-$wall}" "$wall")"
}

# expect NAME HOW: all host passes of that build were served in that way.
expect() {
    jq -se --arg how "$2" 'map(select(.kind == "host-pass")) | length > 0 and all(.served == $how)' \
        "$1.journal" >/dev/null || { echo "remote.sh: the passes of $1 were not $2" >&2 && exit 1; }
}

ours=(make CXX=sycl-c++ SYCL_FLAGS=-fsycl)
build icpx make -j2 CXX=icpx SYCL_FLAGS="${T3[*]}" SYCL_LINK_FLAGS="$(printf '%q ' "${T3_LINK[@]}")"
bare=$wall
build no-server "${ours[@]}" -j2
start_nginx
export SYCL_CC_REMOTE_CACHE=$HTTP/open
build empty-server "${ours[@]}" -j2
build warm-server "${ours[@]}" -j2
expect warm-server remote-hit
start_odd_server --delay 0.02
SYCL_CC_REMOTE_CACHE=$ODD make -s -C no-server -B CXX=sycl-c++ SYCL_FLAGS=-fsycl DIRECTIONS="$directions" \
    XDG_CACHE_HOME="$work/no-server.cache" &>upload.log
SYCL_CC_REMOTE_CACHE=$ODD build 20-ms-away "${ours[@]}" -j2
expect 20-ms-away remote-hit
unset SYCL_CC_REMOTE_CACHE

start_slurm
SYCL_CC_REMOTE_RUN=slurm build slurm nsenter -t "$(<network.server)" -n -u salloc -Q -n 2 "${ours[@]}" -j200
expect slurm ran-remotely
sources=("$TESTS"/bench/workload/*.cpp)
echo "Through Slurm, $((cpu / ${#sources[@]})) ms of CPU stay here for each source, with its share of the link."
simulate() { python3 "$TESTS/bench/simulate.py" slurm.journal --local-seconds "$(ratio "$cpu" 1000)" "$@"; }
echo "A simulation of that build on this machine, and then of one with nodes of their own:"
simulate --local-cores 0 2
simulate 8 64
