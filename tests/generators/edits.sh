#!/usr/bin/env bash
# Changes two checkouts of a small project at random, and after each change compiles under `verify`,
# which fails on a stale hit. Each thing has few states, so that old ones come back and hit.
# Usage: edits.sh SEED COUNT
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
seed=${1:?usage: edits.sh SEED COUNT} count=${2:?usage: edits.sh SEED COUNT}
work=$(realpath "$(mktemp -d)")
trap 'rm -rf "$work"' EXIT
for name in $(compgen -e SYCL_CC_); do unset "$name"; done
PATH=$(realpath "${TEST_BUILD:-$here/../../build}")/bin:$PATH
export XDG_CONFIG_HOME=$work/config XDG_CACHE_HOME=$work/cache SYCL_CC_VERIFY=on SYCL_CC_CHECK=off
export SYCL_CC_JOURNAL=$work/journal
# shellcheck source=../lib/kernels.bash
. "$here/../lib/kernels.bash"

for tree in "$work"/{first,second/deeper}; do
    mkdir -p "$tree"/{src,early,late,build,other-build,path1,path2,v1,v2} && cd "$tree"
    cat >src/a.cpp <<END
$LAUNCH
#include "value.h"
#include <linked/version.h>
#include "../late/once.h"
#include <twin.h>
#include <made.h>
#define OPTIONAL <optional.h>
#if __has_include(OPTIONAL)
#define EXTRA 7
#else
#define EXTRA 0
#endif
#if __has_include(<from_path.h>)
#include <from_path.h>
#endif
class k;
void f(int *p) { launch<k>([=] { *p = value() + VERSION + EXTRA + FLAG + data[0] + __COUNTER__; }); }
END
    echo 'inline int value() { return 1; } constexpr char data[] = {1};' >late/value.h
    printf '#pragma once\nstatic_assert(__COUNTER__ >= 0);\n' >late/once.h
    ln -s once.h late/twin.h
    for n in 1 2; do
        echo "#define VERSION $n" >v$n/version.h
        echo "int from_path = $n;" >path$n/from_path.h
    done
    ln -s ../v1 late/linked
    echo x >late/data.bin
    echo 'int made = 1;' >build/more.h && echo 'int made = 2;' >other-build/more.h
done

pick() { local choices=("$@") && picked=${choices[RANDOM % $#]}; }
toggle() { if [ -e "$1" ]; then rm "$1"; else echo "$2" >"$1"; fi; }

VALUES=('inline int value() { return 1; } constexpr char data[] = {1};'
    'inline int value() { return 2; } constexpr char data[] = {1};'
    'inline int value() { return __FILE__[sizeof __FILE__ / 3]; } constexpr char data[] = __FILE__;'
    'inline int value() { int unused; return 1; } constexpr char data[] = {1};'
    'template <class T> [[deprecated]] int of(T) { return 1; }
        inline int value() { return of([] {}); } constexpr char data[] = {1};'
    'inline int value() { struct { int size = __builtin_strlen(__builtin_FUNCTION()); } a; return a.size; }
        constexpr char data[] = {1};'
    $'#ifndef ROOT\n#define ROOT ""\n#endif\ninline int value() { return 1; } constexpr char data[] = {sizeof ROOT};'
    $'inline int value() { return 1; } constexpr char data[] = {\n#embed "data.bin"\n};')

# What a build folder's configured header may hold. An @ stands for the checkout.
MADE=('' '#define FLAGS "-O2 -I@/src"' '#define SOURCES "@/src" /* unused */' $'// Made from @/made.in\n#include "@/late/once.h"'
    $'#define DATA "@/data"\nint size = sizeof DATA;' $'#line 3 "@/src/a.y"\nconst char *place = __FILE__;'
    '#include "build/more.h"' 'constexpr int unused = 1;' 'int length = sizeof __FILE__;')

configure() { pick "${MADE[@]}" && made=$picked; }
edit_header() { pick "${VALUES[@]}" && echo "$picked" >late/value.h; }
edit_unseen() {
    cp -p late/value.h "$work/times"
    sed 's/return 1/return 0/; s/return 2/return 1/; s/return 0/return 2/' "$work/times" >late/value.h
    touch -r "$work/times" late/value.h
}
edit_data() { pick x y && echo "$picked" >late/data.bin; }
shadow() { pick src early && toggle "$picked/value.h" "${VALUES[1]}"; }
offer() { toggle early/optional.h ''; }
move_link() { pick 1 2 && ln -sfn "../v$picked" late/linked; }
part_twins() { if [ -L late/twin.h ]; then rm late/twin.h && cp late/once.h late/twin.h; else ln -sf once.h late/twin.h; fi; }
set_times() { pick '1 year ago' now tomorrow && touch -d "$picked" src/a.cpp late/*.h; }
set_variable() { pick '' path1 path2 && cpath=$picked; }
set_flag() { pick -DFLAG={1,1,2} && flag=$picked; }
set_option() { pick -O2 -O2 -g '-g -gz' -flto '-DROOT="@"' -Wall '-Wall -fcolor-diagnostics' && read -ra options <<<"$picked"; }
set_profile() { pick jit jit,pvc && export SYCL_CC_PROFILE=$picked; }
set_spelling() { pick absolute relative mapped mapped-twice && spelling=$picked; }
set_folder() { pick build other-build && folder=$picked; }
set_tree() { pick "$work"/{first,second/deeper} && tree=$picked; }
copy_tree() { rm -rf "$work/second/deeper" && cp -a "$work/first" "$work/second/deeper"; }
# Back to the first state, so that the walk does not lose itself among new ones.
reset() {
    rm -f {src,early}/value.h early/optional.h
    ln -sfn ../v1 late/linked && ln -sf once.h late/twin.h
    cpath='' made='' flag=-DFLAG=1 options=(-O2)
}

compile() {
    local root=$tree maps=()
    [ "$spelling" != relative ] || root=..
    [[ $spelling != mapped* ]] || maps=("-ffile-prefix-map=$tree=/project")
    [ "$spelling" != mapped-twice ] || maps+=("-ffile-prefix-map=$tree/$folder=/build")
    cd "$tree/$folder" && echo "${made//@/$tree}" >made.h
    CPATH=${cpath:+$root/$cpath} sycl-c++ -fsycl -Wno-c23-extensions "${options[@]//@/$tree}" "$flag" "${maps[@]}" \
        "-I$root/early" "-I$root/late" "-I$tree" "-I$PWD" -MD -c "$root/src/a.cpp" -o a.o
}

RANDOM=$seed stale=0 story='' spelling=absolute folder=build
reset
for ((step = 1; step <= count; step++)); do
    pick edit_{header,unseen,data} configure shadow offer move_link part_twins set_{times,variable,flag,option} \
        set_{profile,spelling,folder,tree,tree} copy_tree reset reset reset
    story="${story: -200} $picked"
    cd "$tree" && "$picked"
    compile 2>"$work/log" && continue
    echo "step $step, after$story" && cat "$work/log"
    stale=$((stale + 1))
done
jq -rs --arg stale "$stale" --arg count "$count" 'map(select(.kind | test("-pass"))) |
    "\($count) steps: \(map(select(.served == "hit")) | length) passes hit, " +
    "\(map(select(.missed)) | length) missed, \($stale) steps were wrong"' "$work/journal"
((stale == 0))
