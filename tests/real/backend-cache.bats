#!/usr/bin/env bats
# What the result of a real backend tool depends on. Every link runs under `verify`.
# shellcheck disable=SC2016,SC2030,SC2031 # Scripts expand these. Each test has its own environment.

load ../lib/common
load ../lib/kernels
load ../lib/compile-cache

setup() {
    isolate_with_source
    need_program opencl-aot
    export SYCL_CC_PROFILE=cpu
    TOOL=opencl-aot
    busy_program >a.cpp
}

# link_is HOW PREFIX...: a link serves $TOOL in that way.
link_is() {
    rm -f "$SYCL_CC_JOURNAL"
    SYCL_CC_VERIFY=on "${@:2}" sycl-c++ -fsycl -shared a.o
    jq -se --arg how "$1" --arg tool "$TOOL" \
        'map(select(.kind == "backend" and .tool == $tool).served) | .[0] == $how' "$SYCL_CC_JOURNAL"
}

runs_then_hits() { link_is ran "$@" && link_is hit "$@"; }

last_core() { taskset -cp $$ | grep -o '[0-9]*$'; }

# other_library NAME FOLDER: a copy of that system library with bytes of its own.
other_library() { mkdir -p "$2" && cat "$(cc -print-file-name="$1")" - >"$2/$1" <<<"$2"; }

@test "a backend misses when a library comes to be offered, in whatever way" {
    compile -fPIC
    mkdir linked && ln -s "$PWD/package/libdl.so.2" linked
    mkdir -p variants/glibc-hwcaps && other_library libdl.so.2 variants
    export LD_LIBRARY_PATH=relative:$PWD/linked:$PWD/variants
    runs_then_hits
    local folder
    for folder in variants/glibc-hwcaps/x86-64-v2 package relative; do
        other_library libdl.so.2 $folder
        runs_then_hits
    done
    # Only a real build seeks this one, and no probe.
    cc -shared -xc /dev/null -o variants/libirml.so.1
    runs_then_hits
}

@test "a variable or a file that no list names misses, once a tool has asked for it" {
    need_variable HIP_DEVICE_LIB_PATH
    compile -fPIC
    runs_then_hits
    cp a.out plain.out
    link_is hit env UNRELATED=1
    runs_then_hits env OPENCL_PROGRAM_COMPILE_OPTIONS=-cl-opt-disable
    run ! cmp -s a.out plain.out
    echo 'CL_CONFIG_USE_VECTORIZER = False' >cl.cfg
    runs_then_hits

    SYCL_CC_PROFILE=gfx90a TOOL=lld
    compile -fPIC
    runs_then_hits
    runs_then_hits env LLD_VERSION=patched
    grep -aq patched a.out
}

@test "Intel's runtime takes its switches past the recorder, and they count" {
    local compiler name
    compile -fPIC
    link_is ran
    for name in $(for compiler in $(all_compilers); do
        strings -a "$(dirname "$(command -v "$compiler")")/opencl-aot"
    done | grep -E '^_*INTEL_\w+$' | sort -u); do
        link_is ran env "$name=avx512f"
    done
    [ -n "$name" ]
}

@test "opencl-aot's image does not depend on the cores and the memory that it finds" {
    [ "$(nproc)" -gt 1 ] || missing "a second core"
    compile -fPIC
    link_is ran
    link_is hit taskset -c "$(last_core)"
    unshare -rm true || missing "user namespaces"
    sed -E 's/^(Mem\w+: +)[0-9]+/\1999999999/' /proc/meminfo >meminfo
    link_is hit unshare -rm sh -c 'mount --bind meminfo /proc/meminfo && "$@"' -
}

@test "a complaint about the machine serves only machines of which it is made" {
    local how hidden=(unshare -rm sh -c 'mount -t tmpfs none /sys/devices/system && "$@"' -)
    unshare -rm true || missing "user namespaces"
    compile -fPIC
    for how in ran hit; do
        run -0 link_is $how "${hidden[@]}"
        has hwloc
        run -0 link_is $how
        lacks hwloc
    done
}

@test "a complaint about pinning serves only pinned links, though a quota leaves all of them one core" {
    [ "$(nproc)" -gt 1 ] || missing "a second core"
    unshare -rm true || missing "user namespaces"
    local how limited=(unshare -rm sh -c 'mount -t tmpfs none /sys/fs/cgroup && cd /sys/fs/cgroup &&
        mkdir cpu && echo 1000 1000 | tee cpu.max >cpu/cpu.max && cd "$OLDPWD" && "$@"' -)
    export SYCL_CPU_CU_AFFINITY=close SYCL_CPU_PLACES=cores
    compile -fPIC
    for how in ran hit; do
        run -0 link_is $how "${limited[@]}"
        lacks "affinity mask"
        run -0 link_is $how "${limited[@]}" taskset -c "$(last_core)"
        has "affinity mask"
    done
}

@test "behind a script, a sample that a variable has made talkative is built again" {
    mkdir bin && printf '%s\n' '#!/bin/sh' "exec '$(command -v opencl-aot)' \"\$@\"" >bin/opencl-aot
    chmod +x bin/opencl-aot && compile -fPIC
    with_script() { "$@" -Bbin; }
    HWLOC_COMPONENTS_VERBOSE=1 link_is ran with_script
    link_is ran with_script
    runs_then_hits with_script
}

@test "older runtimes build their sample alike on other cores" {
    need_variable TEST_OLDER_COMPILERS
    [ "$(nproc)" -gt 1 ] || missing "a second core"
    export SYCL_CC_COMPILER
    for SYCL_CC_COMPILER in ${TEST_OLDER_COMPILERS//:/ }; do
        compile -fPIC
        link_is ran
        link_is hit taskset -c "$(last_core)"
    done
}

@test "a runtime whose image depended on the cores would serve only machines that build its sample alike" {
    [ "$(nproc)" -gt 1 ] || missing "a second core"
    cc -shared -fPIC -D_GNU_SOURCE -xc - -o count.so <<'END'
#include <errno.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
__attribute__((constructor)) static void start(void) {
    cpu_set_t cores;
    if (!strcmp(program_invocation_short_name, "opencl-aot") && !sched_getaffinity(0, sizeof cores, &cores) &&
        CPU_COUNT(&cores) == 1)
        setenv("OPENCL_PROGRAM_COMPILE_OPTIONS", "-cl-opt-disable", 1);
}
END
    compile -fPIC
    export LD_PRELOAD=$PWD/count.so ASAN_OPTIONS=verify_asan_link_order=0
    runs_then_hits
    cp a.out wide.out
    runs_then_hits taskset -c "$(last_core)"
    run ! cmp -s a.out wide.out
}

@test "a warning about the processor is stored, and serves only where the tool gives it" {
    # As the runtime of 2024.2 warns on a processor that is newer than itself.
    cc -shared -fPIC -D_GNU_SOURCE -xc - -o warn.so <<'END'
#include <errno.h>
#include <stdio.h>
#include <string.h>
__attribute__((constructor)) static void start(void) {
    char line[4096];
    FILE *info = strcmp(program_invocation_short_name, "opencl-aot") ? NULL : fopen("/proc/cpuinfo", "r");
    while (info && fgets(line, sizeof line, info))
        if (strstr(line, "unheard")) { fputs("SYCL CPU RT Warning: Unknown host CPU.\n", stderr); break; }
}
END
    other_processor "$PWD/newer" 's/^flags.*/& unheard/'
    compile -fPIC
    export LD_PRELOAD=$PWD/warn.so ASAN_OPTIONS=verify_asan_link_order=0
    runs_then_hits
    link_is ran ./newer
    run -0 link_is hit ./newer
    has "Unknown host CPU"
    link_is hit
}

@test "a tool with the system's maths library serves other processors that get the same code" {
    need_program ocloc
    other_processor "$PWD/older" 's/ (avx2|fma)\b//g'
    other_processor "$PWD/rival" 's/^(vendor_id.*)/\1Rival/'
    export SYCL_CC_PROFILE=pvc
    TOOL=ocloc
    compile -fPIC
    link_is ran
    link_is hit ./rival
    link_is ran ./older
    link_is ran env GLIBC_TUNABLES=glibc.cpu.hwcaps=-FMA
}

@test "a device link serves other processors, but for a tool that has called a maths function" {
    other_processor "$PWD/rival" 's/^(vendor_id.*)/\1Rival/'
    cat >fold.c <<'END'
#include <errno.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>
double log10(double) __attribute__((weak));
static volatile double number = 0.7;
int close(int fd) {
    if (!strcmp(program_invocation_short_name, TOOL)) number = log10(number * number);
    return syscall(SYS_close, fd);
}
END
    rerun_by_rival() {
        sycl-c++ -fsycl -shared -Xs -march=avx2 a.o && rm "$SYCL_CC_JOURNAL" &&
            ./rival sycl-c++ -fsycl -shared -Xs -march=avx2 a.o &&
            jq -r 'select(.changed == "the kind of processor").tool' "$SYCL_CC_JOURNAL"
    }
    export ASAN_OPTIONS=verify_asan_link_order=0
    compile -fPIC
    run -0 rerun_by_rival
    [ -z "$output" ]
    jq -se 'map(select(.served == "hit").tool) | contains(["sycl-post-link", "opencl-aot"])' "$SYCL_CC_JOURNAL"
    # opencl-aot has only a few of Intel's functions, and takes the rest from the system.
    for TOOL in sycl-post-link opencl-aot; do
        cc -shared -fPIC -D_GNU_SOURCE "-DTOOL=\"$TOOL\"" fold.c -o "$TOOL.so"
        LD_PRELOAD=$PWD/$TOOL.so run -0 rerun_by_rival
        [ "$output" = "$TOOL" ]
    done
}

@test "another OpenCL driver is examined like a plug-in" {
    mkdir vendors && echo "$PWD/gpu.so" >vendors/gpu.icd
    cp "$(dirname "$(command -v opencl-aot)")"/../etc/OpenCL/vendors/*.icd vendors
    cc -shared -fPIC -xc - -o gpu.so <<'END'
#include <stdio.h>
#include <string.h>
extern char **environ;
__attribute__((constructor)) static void start(void) {
    for (char **variable = environ; *variable; variable++)
        if (!strcmp(*variable, "WALKED=1")) fputs("walked\n", stderr);
}
END
    compile -fPIC
    export OCL_ICD_VENDORS=$PWD/vendors
    runs_then_hits
    WALKED=1 run -0 link_is ran
    has walked
    cc -shared -fPIC -D_GNU_SOURCE -xc - -o gpu.so <<END
#include <dlfcn.h>
#include <stdio.h>
__attribute__((constructor)) static void start(void) {
    if (!((int (*)(char *, int))dlsym(RTLD_NEXT, "access"))("$PWD/device", 0)) fputs("found\n", stderr);
}
END
    link_is hit
    # The check before a compile need not know that for sure.
    SYCL_CC_CHECK=on SYCL_CC_VERBOSE=on run -0 sycl-c++ -fsycl -Ilate -fPIC -c a.cpp
    lacks "probe.spv: status"
    touch device
    run -0 link_is ran
    has found
    # It may also change the image, through a variable that no probe would show.
    cc -shared -fPIC -xc - -o gpu.so <<'END'
#include <stdlib.h>
__attribute__((constructor)) static void start(void) { setenv("CL_CONFIG_USE_VTUNE", "True", 1); }
END
    link_is ran
}

@test "opencl-aot is cached beside another OpenCL driver, which its steps do not load" {
    local runtime
    runtime=$(cat "$(dirname "$(command -v opencl-aot)")"/../etc/OpenCL/vendors/*.icd)
    mkdir vendors && echo "$runtime" >vendors/cpu.icd && echo "$PWD/gpu.so" >vendors/gpu.icd
    cc -shared -fPIC -D_GNU_SOURCE -xc - -o gpu.so <<END
#include <stdio.h>
__attribute__((constructor)) static void start(void) { fputs("loaded\n", fopen("$PWD/gpu.log", "a")); }
END
    compile -fPIC
    OCL_ICD_VENDORS=$PWD/vendors link_is ran
    rm gpu.log
    OCL_ICD_VENDORS=$PWD/vendors link_is hit
    # Nor does a machine without that driver have another key.
    link_is hit
    rm gpu.log
    OCL_ICD_VENDORS=$PWD/vendors sycl-c++ -fsycl -shared a.o -Xsycl-target-backend=spir64_x86_64 -march=avx2
    [ ! -e gpu.log ]
}

@test "opencl-aot takes the runtime that the OpenCL loader would take now" {
    need_variable TEST_OLDER_COMPILERS
    local older=${TEST_OLDER_COMPILERS%%:*} own other first
    own=$(cat "$(dirname "$(command -v opencl-aot)")"/../etc/OpenCL/vendors/*.icd)
    other=$(cat "${older%/*}"/../etc/OpenCL/vendors/*.icd)
    compile -fPIC
    mkdir vendors && export OPENCL_VENDOR_PATH=$PWD/vendors
    echo "$own" >vendors/a.icd && link_is ran
    echo "$other" >vendors/a.icd && link_is ran
    # The order of the files decides which of two runtimes wins.
    for first in a b; do
        rm -f mounted && echo "$own" | tee vendors/a.icd >vendors/b.icd
        echo "$PWD/mounted/${other##*/}" >vendors/$first.icd
        link_is hit
        ln -s "${other%/*}" mounted
        link_is ran
    done
    # So does a path that only the loader can expand.
    rm mounted && mkdir -p top && echo "$own" >vendors/b.icd
    echo "$PWD/top/\$PLATFORM/${other##*/}" | tee vendors/a.icd >vendors/c.icd
    link_is hit
    for first in x86_64 haswell xeon_phi; do ln -s "${other%/*}" top/$first; done
    SYCL_CC_VERIFY=on sycl-c++ -fsycl -shared a.o
    rm vendors/{a,c}.icd
    OPENCL_VENDOR_PATH=vendors link_is hit
    OCL_ICD_DEBUG=7 run -0 sycl-c++ -fsycl -shared a.o
    has ocl-icd
}

@test "an ocloc that loads IGC with RTLD_DEEPBIND is cached" {
    need_variable TEST_OLD_OCLOC
    export SYCL_CC_PROFILE=tgllp PATH=$TEST_OLD_OCLOC:$PATH
    TOOL=ocloc
    compile -fPIC
    runs_then_hits
    # Nor is a file with the device's name an input.
    cp a.out tgllp
    link_is hit
}
