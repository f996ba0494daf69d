#!/usr/bin/env bash
# sycl-cc's own memory on a compilation database of 50,000 entries, and on a link of 2,000 images.
set -euo pipefail
# shellcheck source=../lib/bench.bash
. "$(dirname "$0")/../lib/bench.bash"
# shellcheck source=../lib/kernels.bash
. "$TESTS/lib/kernels.bash"

seq 50000 | jq -n --arg folder "$work" '[inputs | {directory: $folder, file: "src/file\(.).cpp",
    command: "sycl-c++ -fsycl -O2 -g -DNDEBUG -std=c++17 -Wall -Wextra -fPIC -I\($folder)/include -isystem \($folder)/third-party/include -o objects/file\(.).o -c src/file\(.).cpp"}]' \
    >compile_commands.json
SYCL_CC_PROFILE=portable,pvc measure 1 sycl-cc --compile-commands .
echo "A compilation database of 50,000 entries: $wall ms, $peak MB"

{
    echo "$LAUNCH"
    for n in {1..2000}; do echo "class k$n; void f$n(int *p) { launch<k$n>([=] { *p = $n; }); }"; done
    echo 'int main() {}'
} >many.cpp
sycl-c++ -fsycl -c many.cpp
for case in 'A link of 2,000 images' 'The same from the cache'; do
    # GNU time would report the largest of the tools.
    sycl-c++ -fsycl-device-code-split=per_kernel many.o &
    while kib=$(awk '/^VmHWM/ { print $2 }' "/proc/$!/status" 2>/dev/null) && [ -n "$kib" ]; do
        peak=$((kib * 1024 / 1000000))
        sleep 0.02
    done
    wait $!
    echo "$case: $peak MB"
done
