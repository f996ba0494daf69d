#!/usr/bin/env bats
# The cache's keys against what the real tools read, and builds that meet failing writes.

load ../lib/common
load ../lib/kernels
load ../lib/sharing

setup() {
    isolate
    need_program icpx ocloc opencl-aot
    need_variable CUDA_PATH HIP_DEVICE_LIB_PATH
    busy_program >busy.cpp
}

# Prints "TOOL PATH" for each file that one of the tools in the pattern $2, or a child of one, opened
# in the trace $1.
opened_by_tools() {
    awk -v tools="$2" '
        FNR == NR && match($0, "execve\\(\"[^\"]*/(" tools ")\"") {
            name = substr($0, RSTART, RLENGTH - 1); sub(/.*\//, "", name)
            tool[$1] = name; since[$1] = FNR
        }
        FNR == NR && /clone|fork/ && $NF ~ /^[0-9]+$/ { parent[$NF] = $1 }
        FNR != NR && /open/ && match($0, /= [0-9]+<\/.*>$/) {
            for (pid = $1; pid in parent && !(pid in tool); pid = parent[pid]);
            path = substr($0, RSTART, RLENGTH - 1); sub(/^[^<]*</, "", path)
            if (pid in tool && FNR > since[pid]) print tool[pid], path
        }' "$1" "$1" | sort -u
}

# Prints those lines of stdin, "TOOL PATH", whose file could change a result.
significant() {
    local tool path
    while read -r tool path; do
        # These only lead to libraries, which count themselves.
        case $path in /proc/* | /sys/* | /dev/* | /etc/ld.so.cache | *.icd) continue ;; esac
        # The C library reads these by itself; the variables that choose among them count.
        case $path in /etc/locale.alias | /usr/lib/locale/* | */gconv/*) continue ;; esac
        # Our own libraries only watch.
        case $path in */libexec/sycl-cc/*.so) continue ;; esac
        [ ! -f "$path" ] || echo "$tool $path"
    done
}

@test "every file that a backend tool opens is in its key or among its dependencies" {
    need_program strace zstd
    export SYCL_CC_PROFILE=jit,cpu,pvc,sm_80,gfx90a SYCL_CC_VERBOSE=on
    sycl-c++ busy.cpp -o warm 2>/dev/null
    forget_results
    SYCL_CC_JOBS=1 strace -f --seccomp-bpf -qq -y -o trace -e trace=open,openat,process sycl-c++ busy.cpp 2>log
    opened_by_tools trace 'ocloc|opencl-aot|ptxas|fatbinary|lld' | significant >opened
    local tool path digest
    for tool in ocloc opencl-aot ptxas fatbinary lld; do
        grep -q "^$tool " opened
        grep -q "cache: miss for $tool" log
    done
    sed -nE 's/^sycl-cc: cache: part of ([^:]*): \w+ (.*)/\1 \2/p' log | while read -r tool path; do
        echo "$tool $(realpath -m "$path")"
    done >keyed
    # The key holds the programs that a probe ran, and a result has the digests of all else.
    for path in "$XDG_CACHE_HOME"/sycl-cc/v2/?/?/*; do
        tail -n +2 "$path" | zstd -dcq >entry
        [[ $(head -c 200 entry | tr -cd '[:lower:]') != *result* ]] || cat entry
    done >results
    while read -r tool path; do
        digest=$(sha256sum <"$path" | cut -d' ' -f1)
        grep -aq "$digest" results || grep -qxF "$tool $path" keyed || echo "$tool $path"
    done <opened >unknown
    run -1 grep . unknown
}

@test "every file that the kernel opens for the compiler's own tools is among their dependencies" {
    need_program strace zstd
    need_variable TEST_OLDER_COMPILERS
    local compiler file
    echo '#include <vector>' >>busy.cpp
    for compiler in icpx ${TEST_OLDER_COMPILERS//:/ }; do
        export SYCL_CC_COMPILER=$compiler SYCL_CC_CACHE_DIR=$PWD/cache SYCL_CC_CHECK=off
        rm -rf cache
        strace -f --seccomp-bpf -qq -y -o trace -e trace=open,openat,process sycl-c++ -fsycl busy.cpp
        opened_by_tools trace 'clang[+]*|llvm-link|llvm-spirv|sycl-post-link|clang-offload-[a-z]*' |
            significant | cut -d ' ' -f 2- | grep -v "^$PWD/" | sort -u >opened
        grep -q /vector opened
        for file in cache/v2/?/?/*; do tail -n +2 "$file" | zstd -dcq; done | tr '\0' '\n' |
            sed "s,^\x01f1\x02,$(dirname "$(dirname "$(command -v "$compiler")")")," |
            grep -a '^/' | sort -u | xargs -d '\n' realpath -m >recorded
        run -1 grep -vxFf recorded opened
    done
}

# follows FILE FIRST SECOND OPTION...: once FILE changes from FIRST to SECOND, so does the program.
follows() {
    echo "$2" >"$1" && sycl-c++ busy.o "${@:4}" -o first
    echo "$3" >"$1" && sycl-c++ busy.o "${@:4}" -o cached
    SYCL_CC_CACHE=off sycl-c++ busy.o "${@:4}" -o fresh
    run ! cmp -s first fresh
    cmp cached fresh
}

@test "files that options name, or that a tool seeks by itself, are in the key" {
    local nvidia=-fsycl-targets=nvidia_gpu_sm_80
    SYCL_CC_PROFILE=cpu,sm_80,gfx90a sycl-c++ -c busy.cpp
    mkdir 'my options' && echo '-optf inner' >outer
    follows 'my options/file' -O0 -O3 "$nvidia" -Xcuda-ptxas '--options-file=my options/file'
    follows inner -O0 -O3 "$nvidia" -Xcuda-ptxas --options-file=outer
    follows script.ld 'a = 1;' 'b = 2;' -fsycl-targets=amd_gpu_gfx90a -Xoffload-linker -Tscript.ld
    follows cl.cfg '' CL_CONFIG_CPU_TARGET_ARCH=corei7 -fsycl-targets=spir64_x86_64
}

@test "a failed write, rename or close gives the right result or an error, and the next run is right" {
    run -0 "$ROOT/tests/generators/write-failures.sh" 1 10
    has "0 wrong"
}

@test "the verdict on generated link lines agrees with a run on the CPU" {
    run -0 "$ROOT/tests/generators/link-lines.sh" 1 8
    has "8 link lines" "0 disagree"
}
