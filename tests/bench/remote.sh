#!/usr/bin/env bash
# Times the link of workload/ with a remote cache and through Slurm, both on loopback, and replays
# it for more cores. Slurm needs root.
# Usage: remote.sh [quick|full]
set -euo pipefail
export LC_ALL=C
here=$(cd "$(dirname "$0")" && pwd)
eval "$("$here/../toolchain/install.sh" env)"
PATH=$(realpath "${TEST_BUILD:-$here/../../build}")/bin:$PATH
# shellcheck source=../lib/servers.bash
. "$here/../lib/servers.bash"
# shellcheck source=../lib/sharing.bash
. "$here/../lib/sharing.bash"

work=$(mktemp -d)
trap 'stop_servers "$work"; rm -rf "$work"' EXIT
cd "$work"
for name in $(compgen -e SYCL_CC_); do unset "$name"; done
unset MAKEFLAGS
export XDG_CONFIG_HOME=$work/config XDG_CACHE_HOME=$work/cache SYCL_CC_PROFILE=portable,pvc,bmg-g21

cp "$here"/workload/* .
make -s -j2 CXX=sycl-c++ DIRECTIONS="$([ "${1:-quick}" = full ] && echo 30 || echo 12)" >/dev/null
start_nginx

# timed NAME COMMAND...: runs it with an empty local cache, and prints its wall time.
timed() {
    forget_results
    SYCL_CC_JOURNAL=$work/$1.journal /usr/bin/time -o seconds -f %e "${@:2}" >/dev/null
    printf '%-28s %s s\n' "$1" "$(<seconds)"
}

# expect NAME HOW: all slow steps of that link were served in that way.
expect() {
    jq -se --arg how "$2" 'map(select(.kind == "backend" and .tool == "ocloc")) | length > 0 and all(.served == $how)' \
        "$1.journal" >/dev/null || { echo "remote.sh: the steps of $1 were not $2" >&2 && exit 1; }
}

link=(sycl-c++ -O2 ./*.o -o linked)
timed bare-icpx icpx -O2 -fsycl -fsycl-targets=spir64,spir64_x86_64,spir64_gen ./*.o -o linked \
    -Xsycl-target-backend=spir64_x86_64 -march=sse4.2 -Xsycl-target-backend=spir64_gen '-device pvc,bmg-g21'
for turn in 1 2; do
    timed "no-remote-$turn" "${link[@]}"
    SYCL_CC_REMOTE_CACHE=$HTTP/$turn timed "cold-server-$turn" "${link[@]}"
    SYCL_CC_REMOTE_CACHE=$HTTP/$turn timed "warm-server-$turn" "${link[@]}"
    expect "warm-server-$turn" remote-hit
    cmp linked ensemble
done
SYCL_CC_JOBS=1 timed one-job "${link[@]}"

# A trivial step shows what the trip itself costs.
start_slurm
export SYCL_CC_PROFILE=pvc
sycl-c++ -c "$here/../examples/tiny.cpp" -o tiny.obj
for turn in 1 2 3 4 5; do
    timed here sycl-c++ tiny.obj >/dev/null
    SYCL_CC_REMOTE_RUN=slurm timed slurm nsenter -t "$(<network.server)" -n -u sycl-c++ tiny.obj >/dev/null
done
expect slurm ran-remotely
median='map(select(.kind == "backend" and .tool == "ocloc").wall_us) | sort | .[length / 2 | floor]'
added=$(jq -n "($(jq -s "$median" slurm.journal) - $(jq -s "$median" here.journal)) / 1e6")
echo "Slurm adds $added s to a step (median of 5; goal 0.5)"
echo "Goals: a warm server 20 times as fast as bare icpx; a cold one at most 5% slower than none."

echo "Simulation, to compare with one-job and no-remote-2 above:"
"$here/simulate.sh" no-remote-1.journal 0 1 2
echo "Simulation through Slurm:"
"$here/simulate.sh" no-remote-1.journal "$added" 8 64 512
