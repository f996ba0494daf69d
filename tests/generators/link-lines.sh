#!/usr/bin/env bash
# Links generated command lines, and compares sycl-cc's verdict with the truth: whether the program
# runs its two kernels on the CPU. Some of them call a device function of another input.
# Usage: link-lines.sh SEED COUNT     To repeat line N alone: link-lines.sh N 1
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
seed=${1:?usage: link-lines.sh SEED COUNT} count=${2:?usage: link-lines.sh SEED COUNT}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
for name in $(compgen -e SYCL_CC_); do unset "$name"; done
PATH=$(realpath "${TEST_BUILD:-$here/../../build}")/bin:$PATH
export XDG_CONFIG_HOME=$work/config XDG_CACHE_HOME=$work/cache ONEAPI_DEVICE_SELECTOR=opencl:cpu
cd "$work"
ulimit -c 0

declare -A KINDS=(
    [jit]="" [cpu]="--sycl-cc-profile=cpu" [nvidia]="--sycl-cc-profile=sm_80"
    [mixed]="--sycl-cc-profile=jit,sm_80" [finished]="-fno-sycl-rdc" [lto]="-flto"
)
cat >kernel.cpp <<'END'
#include <sycl/sycl.hpp>
class KERNEL;
#ifdef HELPER
SYCL_EXTERNAL int HELPER(int);
#else
#define HELPER(value) (value - 1)
#endif
extern "C" int NAME()
{
    sycl::queue queue;
    int *failed = sycl::malloc_shared<int>(1, queue);
    *failed = 1;
    queue.single_task<KERNEL>([=] { *failed = HELPER(*failed); }).wait();
    return *failed;
}
END
# The CPU's runtime calls a host function of that name if it finds no device code, which no GPU can.
cat >helper.cpp <<'END'
__attribute__((sycl_device)) int NAME(int value)
{
#ifdef __SYCL_DEVICE_ONLY__
    value--;
#endif
    return value;
}
END
echo 'int a(void), b(void); int main(void) { return a() + b(); }' | sycl-cc -x c -c - -o main.o

pick() {
    local choices=("$@")
    picked=${choices[RANDOM % $#]}
}

# object NAME KIND SOURCE [HELPER]: copies that object here, compiling it when it is first needed.
object() {
    local kept=../$1-$2-${4:-}.o
    # shellcheck disable=SC2086 # The options are words.
    [ -e "$kept" ] || sycl-c++ ${KINDS[$2]} -fPIC -ffunction-sections -fdata-sections \
        -DNAME="$1" -DKERNEL="$1_kernel" ${4:+"-DHELPER=$4"} -c "../$3" -o "$kept"
    cp "$kept" "$1.o"
}

# add_input NAME SOURCE [HELPER]: adds that function to `words`, in one of the ways by which code reaches a linker.
add_input() {
    local name=$1 kind lto=()
    pick jit jit jit jit cpu cpu mixed nvidia finished lto && kind=$picked
    # Without a device link there are no calls between objects.
    [[ $kind != finished || ($2 == kernel.cpp && -z ${3:-}) ]] || kind=jit
    object "$name" "$kind" "${@:2}"
    [ "$kind" != lto ] || lto=(-flto -fuse-ld=lld)
    words+=("${lto[@]}")
    mkdir -p lib && sycl-llvm-ar rcs "lib/lib$name.a" "$name.o"
    pick object object archive searched group whole thin response script in-wl searched-in-wl \
        response-in-wl suffix shared device-link
    story+=" $name: $kind, $picked;"
    case $picked in
    object) words+=("$name.o") ;;
    archive) words+=("lib/lib$name.a") ;;
    searched) words+=(-Llib "-l$name") ;;
    group) words+=('-Wl,--start-group' "lib/lib$name.a" '-Wl,--end-group') ;;
    whole) words+=("-Wl,--whole-archive,lib/lib$name.a,--no-whole-archive") ;;
    thin) sycl-llvm-ar rcsT "lib/thin$name.a" "$name.o" && words+=("lib/thin$name.a") ;;
    response) echo "$name.o" >"$name.rsp" && words+=("@$name.rsp") ;;
    script) echo "INPUT($name.o)" >"$name.ld" && words+=("$name.ld") ;;
    in-wl) words+=("-Wl,$name.o") ;;
    searched-in-wl) words+=("-Wl,-Llib,-l$name") ;;
    response-in-wl) echo "$name.o" >"$name.rsp" && words+=("-Wl,@$name.rsp") ;;
    suffix) cp "$name.o" "$name.os" && words+=("$name.os") ;;
    shared)
        sycl-c++ "${lto[@]}" -shared "$name.o" -o "lib$name.so" >>log 2>&1 || return 1
        words+=("$PWD/lib$name.so") files+=("lib$name.so")
        ;;
    device-link)
        sycl-c++ -fsycl-link "$name.o" -o "$name-device.o" >>log 2>&1 || return 1
        words+=("$name.o" "$name-device.o")
        ;;
    esac
}

# Whether --inspect finds a kernel with neither a JIT nor a CPU image.
lacks_cpu_image() {
    { sycl-cc --inspect "${files[@]}" --require jit,cpu --json 2>/dev/null || true; } |
        jq -e 'any(.files[]; [.gaps[].kernels[]] | length != (unique | length))' >/dev/null
}

# Sets `outcome`. A link that says nothing promises each target of its profile, all of which run on
# the CPU; for a gap in some targets, or in targets taken from the inputs, --inspect says which.
try_line() {
    local profile says=runs does=runs
    words=(../main.o) files=(program) story='' outcome=unlinkable
    local helper
    pick '' '' c && helper=$picked
    add_input a kernel.cpp && add_input b kernel.cpp "$helper" || return 0
    [ -z "$helper" ] || add_input c helper.cpp || return 0
    pick '' '' jit jit cpu jit,sm_80 && profile=$picked
    pick '' '' -Wl,--gc-sections -s -fuse-ld=lld -Wl,--as-needed -no-pie && words+=(${picked:+"$picked"})
    words+=(${profile:+"--sycl-cc-profile=$profile"} -o program)

    if ! sycl-c++ "${words[@]}" >>log 2>&1; then
        sycl-c++ "${words[@]}" --sycl-cc-check=off >/dev/null 2>&1 || return 0
        # An object for too few targets is an error, even if the CPU can do with those.
        if grep '^sycl-cc: error' log | grep -qv kernel-lacks-target ||
            grep -qE '\[(lost-kernels|device-function-undefined)' log || lacks_cpu_image; then says=fails; fi
    elif grep -qE '\[(lost-kernels|linked-without|device-function-undefined)' log; then
        says=fails
    elif [[ -z $profile || ${#files[@]} -gt 1 ]] || grep -q '\[kernel-lacks-target' log; then
        if lacks_cpu_image; then says=fails; fi
    fi
    (./program || exit) >run.log 2>&1 || does=fails
    if [ "$says" = "$does" ]; then outcome=$does; else outcome=disagree; fi
}

declare -A tally=([runs]=0 [fails]=0 [disagree]=0 [unlinkable]=0)
for ((line = seed; tally[runs] + tally[fails] + tally[disagree] < count; line++)); do
    RANDOM=$((line * 2654435761 % 4294967296))
    mkdir "$work/line" && cd "$work/line"
    try_line 2>/dev/null
    tally[$outcome]=$((tally[$outcome] + 1))
    if [ "$outcome" = disagree ]; then
        echo "line $line:$story ${words[*]}" && cat log run.log
    fi
    cd "$work" && rm -rf line
    ((tally[unlinkable] <= count + 10)) || { echo "hardly any line links" && exit 1; }
done
echo "$count link lines: ${tally[runs]} run, ${tally[fails]} fail and were reported," \
    "${tally[disagree]} disagree; ${tally[unlinkable]} more do not link at all"
((tally[disagree] == 0))
