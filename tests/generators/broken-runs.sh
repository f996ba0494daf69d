#!/usr/bin/env bash
# Breaks a working installation at random, and compares --check-run with what the program then does.
# Usage: broken-runs.sh FIRST_SEED COUNT
# shellcheck disable=SC2317 # The breakages are called by name.
set -euo pipefail
tests=$(cd "$(dirname "$0")/.." && pwd)
PATH=${TEST_BUILD:-$tests/../build}/bin:$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export SYCL_CC_CACHE_DIR=$work/cache SYCL_CC_RPATH=off SYCL_CC_CHECK=off
unset LD_LIBRARY_PATH ONEAPI_DEVICE_SELECTOR OCL_ICD_FILENAMES
lib=$(realpath "$(dirname "$(command -v icpx)")/../lib")
IFS=: read -ra older <<<"$TEST_OLDER_COMPILERS"

build_programs() {
    cat >kernel.cpp <<'END'
#include <sycl/sycl.hpp>
SYCL_EXTERNAL int helper(int);
int run() {
    sycl::queue queue{SELECTOR};
    int *value = sycl::malloc_shared<int>(1, queue);
    queue.single_task([=] { *value = helper(21); }).wait();
    return *value != 42;
}
END
    echo '__attribute__((sycl_device)) int helper(int n) { return 2 * n; }' >helper.cpp
    echo 'int run(); int main() { return run(); }' >main.cpp
    echo '__attribute__((weak)) int helper(int n) { return n; }' >>main.cpp
    sycl-c++ -fsycl -g -O2 -w -fPIC -DSELECTOR= -c kernel.cpp helper.cpp --sycl-cc-profile=portable,pvc
    sycl-c++ -fsycl -O2 -fPIC -DSELECTOR=sycl::gpu_selector_v -c kernel.cpp -o wants-gpu.o
    cc -c main.cpp
    local link=(sycl-c++ -fsycl main.o) both=(kernel.o helper.o) cpu=(-Xs -march=sse4.2 -fsycl-targets=spir64_x86_64)
    mkdir programs
    "${link[@]}" "${both[@]}" -fsycl-targets=spir64 -o programs/jit
    "${link[@]}" "${both[@]}" -fsycl-targets=spir64 -pie --offload-compress -o programs/compressed 2>/dev/null
    "${link[@]}" "${both[@]}" "${cpu[@]}" -o programs/cpu
    "${link[@]}" "${both[@]}" -fsycl-targets=spir64_gen -Xs '-device pvc' -o programs/pvc
    "${link[@]}" kernel.o -fsycl-targets=spir64 -o programs/undefined 2>/dev/null
    "${link[@]}" wants-gpu.o helper.o -fsycl-targets=spir64 -o programs/wants-gpu
    sycl-c++ -fsycl -shared "${both[@]}" -fsycl-targets=spir64 -o libkernel.so
    "${link[@]}" -L. -lkernel "-Wl,-rpath-link,$lib" -o programs/with-library
    echo '__attribute__((constructor)) void f(void) { __builtin_trap(); }' | cc -x c - -shared -o crash.so
    cc -x c /dev/null -shared -o empty.so
}

# Libraries that others find beside themselves are copied, so that they look in this folder.
install_runtime() {
    mkdir -p whole/{lib/intel-ocl-cpu,vendors}
    ln -s "$lib"/*.so* whole/lib && rm whole/lib/lib{sycl.so,ur_,OpenCL,umf}*
    cp -P "$lib"/lib{sycl.so,ur_,OpenCL,umf}* libkernel.so whole/lib
    cp -as "$lib"/intel-ocl-cpu/* whole/lib/intel-ocl-cpu
}

pick() { shift $((RANDOM % $#)) && picked=$1; }
a_library() {
    pick libsycl.so.8 libur_loader.so.0 libur_adapter_{opencl,level_zero}.so.0 libumf.so.1 libhwloc.so.15 libOpenCL.so.1 \
        libsvml.so libimf.so libintlc.so.5 libirng.so libstdc++.so.6 libtbb.so.12 libtbbmalloc.so.2 libz.so.1 libkernel.so \
        intel-ocl-cpu/libintelocl.so
    rm -f "lib/$picked" && file=lib/$picked
}
an_older_folder() { pick "${older[@]}" && folder=$(dirname "$picked")/../lib; }

remove_library() { a_library; }
empty_library() { a_library && cp ../empty.so "$file"; }
damage_library() { a_library && echo damaged >"$file"; }
older_library() { a_library && an_older_folder && ln -s "$folder/${file#lib/}" "$file"; }
system_libstdcxx() { ln -sf "$(cc -print-file-name=libstdc++.so.6)" lib/; }
older_runtime_first() { an_older_folder && LD_LIBRARY_PATH=$folder:$LD_LIBRARY_PATH; }
older_runtime_last() { an_older_folder && LD_LIBRARY_PATH+=:$folder; }
no_library_path() { LD_LIBRARY_PATH=; }
older_driver() { an_older_folder && echo "$folder/intel-ocl-cpu/libintelocl.so" >vendors/cpu.icd; }
other_driver() { pick "$work"/{crash,empty,gone}.so && echo "$picked" >"vendors/$((RANDOM % 2))-other.icd"; }
only_other_driver() { rm -f vendors/* && other_driver; }
no_driver() { rm -f vendors/*; }
named_driver() { pick "$work"/{crash,gone}.so "$lib/intel-ocl-cpu/libintelocl.so" && export OCL_ICD_FILENAMES=$picked; }
selector() {
    pick opencl:{cpu,gpu,0,7} '*:cpu' 'level_zero:*' cuda:0 '!opencl:*' cpu 'opencl:cpu;cuda:*' nonsense:cpu
    export ONEAPI_DEVICE_SELECTOR=$picked
}
variable() {
    pick 'SYCL_DEVICE_ALLOWLIST=BackendName:'{opencl,level_zero} SYCL_DEVICE_ALLOWLIST=wrong UR_ADAPTERS_FORCE_LOAD=gone.so \
        SYCL_PROGRAM_COMPILE_OPTIONS={-cl-no-such-option,-cl-opt-disable} SYCL_USE_KERNEL_SPV=gone.spv ZE_AFFINITY_MASK=3 \
        CL_CONFIG_CPU_TARGET_ARCH=corei7 SYCL_CACHE_IN_MEM=0 "LD_PRELOAD=$work/empty.so"
    export "${picked?}"
}
damage_image() {
    local at
    at=$(LC_ALL=C grep -obUaP '\x03\x02\x23\x07' program | head -1 | cut -d: -f1) || return 0
    pick 3 5 22
    printf '\x7f' | dd of=program bs=1 seek=$((at + picked)) conv=notrunc status=none
}
no_permission() { chmod a-x program; }

# Prints whether the program runs, and whether --check-run says so.
try() {
    RANDOM=$1
    rm -rf case && cp -al whole case && cd case
    echo "$PWD/lib/intel-ocl-cpu/libintelocl.so" >vendors/cpu.icd
    export LD_LIBRARY_PATH=$PWD/lib OCL_ICD_VENDORS=$PWD/vendors
    pick jit jit jit compressed cpu cpu with-library with-library pvc undefined wants-gpu
    cp "../programs/$picked" program && echo "$picked" >story
    for _ in $(seq $((RANDOM % 4 / 3 + 1))); do
        pick {remove,remove,empty,damage,older,older}_library system_libstdcxx older_runtime_{first,last} no_library_path \
            {older,other,only_other,no,named}_driver selector selector variable variable damage_image no_permission
        local breakage=$picked
        "$breakage"
        echo "$breakage ${file:-} $picked" >>story
    done
    local runs=yes passes=yes
    { timeout 60 ./program; } >program.log 2>&1 || runs=no
    "$checker" --check-run program --limit 60 >check.log 2>&1 || passes=no
    echo "$runs $passes"
}

checker=$(command -v sycl-cc)
build_programs >/dev/null
install_runtime
agree=0 working=0
for ((seed = $1; seed < $1 + $2; seed++)); do
    read -r runs passes < <(try "$seed")
    [ "$runs" = no ] || working=$((working + 1))
    if [ "$runs" = "$passes" ]; then
        agree=$((agree + 1))
    else
        echo "seed $seed: runs: $runs; passes: $passes" && cat case/{story,program.log,check.log}
    fi
    [ -z "${VERBOSE:-}" ] || echo "$seed $(xargs <case/story): $runs $(grep -om1 'error: .*' case/check.log)"
done
echo "$2 installations, of which $working work: $agree agree"
[ "$agree" = "$2" ]
