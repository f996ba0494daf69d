#!/usr/bin/env bash
# --kernels on a library of 1 GB with 5,000 kernels, each in an image of its own for JIT and for pvc.
# A real link of that size takes hours, so a stand-in for ocloc renames the kernel in one real image.
set -euo pipefail
# shellcheck source=../lib/bench.bash
. "$(dirname "$0")/../lib/bench.bash"
launch='template <class N, class B> [[clang::sycl_kernel]] void launch(const B &b) { b(); }'
printf '%s\n' "$launch" 'class k0000; void f(float *p) { launch<k0000>([=] {' \
    "$(for i in {1..900}; do echo "p[$i] = p[$((i * 7 % 900))] * p[$((i * 3 % 900))];"; done)" '}); }' >one.cpp
icpx -O2 -fsycl -fsycl-device-only -fsycl-device-obj=spirv one.cpp -o one.spv
ocloc -q -spirv_input -file one.spv -device pvc -output one.out -output_no_suffix
mkdir bin && cat >bin/ocloc <<END
#!/bin/bash
case "\$*" in *probe* | *--help* | *--version*) exec "$(command -v ocloc)" "\$@" ;; esac
LC_ALL=C sed "s/k0000/\$(grep -aom1 'k[0-9]\{4\}' "\$4" | head -1)/g" "$PWD/one.out" >"\$2"
END
chmod +x bin/ocloc
export SYCL_CC_PROFILE=jit,pvc SYCL_CC_CACHE=off PATH=$PWD/bin:$PATH
count=${1:-5000}
for ((i = 1; i <= count; i++)); do
    printf 'class k%04d; void f%d(int *p) { launch<k%04d>([=] { *p = %d; }); }\n' $i $i $i $i
done | cat <(echo "$launch") - >all.cpp
sycl-c++ -O1 -fPIC -fsycl-device-code-split=per_kernel -flink-huge-device-code -shared all.cpp -o all.so
measure 3 sycl-cc --kernels all.so
echo "--kernels on $count kernels in $(($(wc -c <all.so) >> 20)) MiB: $wall ms, $peak MB"
