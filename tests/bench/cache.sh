#!/usr/bin/env bash
# What a hit costs: of a compile, beside bare icpx and ccache; in a cache of a million entries; and of
# a link with 400 objects that have no device code.
set -euo pipefail
# shellcheck source=../lib/bench.bash
. "$(dirname "$0")/../lib/bench.bash"
cp -r "$TESTS/bench/workload/." .
export SYCL_CC_PROFILE=portable,pvc
compile=(-O2 -g -DDIRECTIONS=12 -MD -c lorenz.cpp)

measure 1 icpx "${T3[@]}" "${compile[@]}" && bare=$cpu
ccache icpx "${T3[@]}" "${compile[@]}"
measure 20 ccache icpx "${T3[@]}" "${compile[@]}" && theirs=$cpu
sycl-c++ -fsycl "${compile[@]}"
measure 20 sycl-c++ -fsycl "${compile[@]}"
echo "A compile that hits: $cpu ms of CPU and $peak MB; $(ratio "$bare" "$cpu") times as fast as icpx" \
    "($bare ms), $(ratio "$cpu" "$theirs") times ccache's hit ($theirs ms)"
sycl-c++ "${compile[@]}"
measure 20 sycl-c++ "${compile[@]}"
echo "The same without -fsycl, which must be found to be needed: $cpu ms"

sycl-c++ -c "$TESTS/examples/tiny.cpp"
echo 'int plain;' | icx -fcommon -x c -c - -o plain.o
tee plain{1..400}.o <plain.o >/dev/null
sycl-c++ tiny.o >/dev/null && sycl-c++ tiny.o plain?*.o >/dev/null
sleep 3
measure 40 sycl-c++ tiny.o && alone=$wall
measure 40 sycl-c++ tiny.o plain?*.o
echo "A relink with 400 plain objects: $wall ms, $(ratio "$wall" "$alone") times one without ($alone ms)"
SYCL_CC_CACHE=off measure 3 sycl-c++ tiny.o && alone=$wall
SYCL_CC_CACHE=off measure 3 sycl-c++ tiny.o plain?*.o
echo "The same with the cache off: $wall ms, $(ratio "$wall" "$alone") times ($alone ms)"

for part in {{0..9},{a..f}}/{{0..9},{a..f}}; do
    mkdir -p "cache/sycl-cc/v2/$part"
    (cd "cache/sycl-cc/v2/$part" && seq -f "${part/\//}%062g" 3907 | xargs touch)
done
# The disk would still be busy with those.
sync
measure 20 sycl-c++ -fsycl "${compile[@]}"
echo "A compile that hits among a million entries: $cpu ms of CPU"
