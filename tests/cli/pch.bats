#!/usr/bin/env bats
# Which files may use a precompiled sycl.hpp, and when it is built again, on a fake compiler.
# shellcheck disable=SC1003,SC2016,SC2030,SC2031 # Lines end in backslashes; fake tools expand scripts.

load ../lib/common
load ../lib/fake

setup() {
    isolate
    BASE=$PWD
    mkdir -p sys/sycl include
    printf '%s\n' '#include <vector>' '#if __has_include(<extra/optional.h>) && !NDEBUG' \
        '#define SYCL_SETS 1' '#endif' 'int size;' >sys/sycl/sycl.hpp
    echo 'class vector;' | tee sys/vector >sys/random
    # The plan is a device pass, a host pass and the bundler. $FLAGS go to both passes.
    program bin/icpx <<'EOF'
bin=${0%/*} temp=$TMPDIR/icpx-1
line() { printf ' "%s"' "$@"; echo; } >&2
pass() {
    line "$bin/clang" -cc1 "$@" $FLAGS -I "${bin%/*}/include" -internal-isystem "${bin%/*}/sys" \
        -main-file-name "$source" "-fdebug-compilation-dir=$PWD" -o "$temp/$2" -x c++ "$source"
}
for word; do case $word in *.cpp) source=$word ;; esac; done
case " $* " in
*" --version "*) echo 'Intel(R) oneAPI DPC++/C++ Compiler 2025.3.2 (2025.3.2.20260112)' ;;
*" -### "*)
    pass -triple spir64 -emit-llvm-bc "-fsycl-int-header=$temp/header.h" -fsycl-unique-prefix=$$
    pass -triple x86_64 -emit-obj -include-internal-header "$temp/header.h"
    line "$bin/clang-offload-bundler" -o "$source.o" "-input=$temp/spir64" "-input=$temp/x86_64" ;;
*) exit 1 ;;
esac
EOF
    program bin/clang <<'EOF'
base=${0%/bin/*}
for word; do
    case $previous in
    -o) echo built >"$word" ;;
    -header-include-file) printf '%s\n' "$base/sys/sycl/sycl.hpp" "$base/sys/vector" >"$word" ;;
    esac
    case $word in -fsycl-int-header=*) printf '%b' "$HEADER" >"${word#*=}" ;; esac
    previous=$word
done
case "$*" in *-emit-pch*) echo "$*" >>"$base/builds"; eval "$WHILE_BUILDING" ;; esac
EOF
    ln -s clang bin/clang-offload-bundler
    export SYCL_CC_COMPILER=$PWD/bin/icpx SYCL_CC_PCH=on SYCL_CC_VERBOSE=on SYCL_CC_CHECK=off
    SYCL='#include <sycl/sycl.hpp>'
    echo "$SYCL" >a.cpp
    touch builds
}

used() {
    run -0 sycl-c++ -c a.cpp
    has 'pch: used for a.cpp (spir64)' 'pch: used for a.cpp (x86_64)'
}

not_used() {
    run -0 sycl-c++ -c a.cpp
    has "$1"
    lacks 'pch: used'
}

# accepts LINE... and refuses REASON LINE... judge a source of those lines.
accepts() { printf '%s\n' "$@" >a.cpp && used; }
refuses() { printf '%s\n' "${@:2}" >a.cpp && not_used "$1"; }
built() { [ "$(wc -l <"$BASE/builds")" -eq "$1" ]; }

@test "comments, standard headers and unrelated macros may come first" {
    accepts $'\xef\xbb\xbf// Licence\r' $'/* #define NDEBUG\r' $'*/ #  include <vector> // why\r' \
        '#include "random"' '#define MINE(x) "/*" \' '    NDEBUG' '#pragma message("hello")' \
        '#include "sycl/sycl.hpp"' '#define NDEBUG'
}

@test "project headers are followed, through guards and #pragma once" {
    printf '%s\n' '#pragma once' '#include "guarded.h"' '#define ONCE' >include/once.h
    printf '%s\n' '#ifndef __GUARDED_H__' '#define __GUARDED_H__' '#include <once.h>' "$SYCL" \
        'int code;' '#endif' >include/guarded.h
    accepts '#include <once.h>'
    echo '#define NDEBUG' >once.h
    refuses 'NDEBUG is set before' '#include "once.h"' "$SYCL"
    echo '#include "loop.h"' >loop.h
    refuses 'too many headers' '#include "loop.h"' "$SYCL"
}

@test "a macro that the headers may read is never ignored" {
    refuses 'NDEBUG is set before' '#define NDEBUG' "$SYCL"
    refuses 'NDEBUG is set before' '#undef NDEBUG' "$SYCL"
    refuses 'NDEBUG is set before' '#def\' 'ine /* */ NDE\' 'BUG' "$SYCL"
    refuses 'NDEBUG is set before' "#define MINE 1'0 \"/*\"" '#define NDEBUG' '// */' "$SYCL"
    refuses 'size is set before' '#define size 4' "$SYCL"
    refuses 'NDEBUG is set before' '#if __GNUC__ > 3' '#else' '#define NDEBUG' '#endif' "$SYCL"
    echo '#define NDEBUG' >include/random
    refuses 'NDEBUG is set before' '#include <random>' "$SYCL"
}

@test "a condition that the headers could change is refused" {
    refuses 'SYCL_SETS is tested before' '#ifdef SYCL_SETS' '#define MINE' '#endif' "$SYCL"
    refuses 'SYCL_SETS is tested before' '#if SYCL_SETS + 1 > 1' '#define MINE' '#endif' "$SYCL"
    refuses 'expands to other macros' '#define MINE SYCL_SETS' '#if MINE' '#endif' "$SYCL"
}

@test "conditions are decided where they can be" {
    local choice=('#if defined(USE_CUDA) || defined _WIN32' 'int code;' '#elif LEVEL && !OFF'
        "$SYCL" '#endif')
    FLAGS='-D LEVEL=2 -DOFF=0' accepts "${choice[@]}"
    FLAGS='-DLEVEL -DUSE_CUDA' refuses 'has code before' "${choice[@]}"
    FLAGS='-DLEVEL -ULEVEL' refuses 'does not include sycl.hpp' "${choice[@]}"
    accepts '#if __has_include(<CL/sycl.hpp>)' '#include <CL/sycl.hpp>' '#else' "$SYCL" '#endif'
    accepts '#if __cplusplus >= 202002L' '#include <random>' '#endif' "$SYCL"
    refuses 'only the compiler can decide' '#ifdef __SYCL_DEVICE_ONLY__' "$SYCL" '#endif'
}

@test "code, other directives and unknown headers before it are refused" {
    refuses 'has code before' 'struct early;' "$SYCL"
    refuses 'has #pragma pack(1) before' '#pragma pack(1)' "$SYCL"
    refuses 'was not found' '#include HEADER' "$SYCL"
    refuses 'has code before' '#if 0' 'R"(' '#endif' "$SYCL" ')"' '#endif'
    refuses unbalanced '#endif' "$SYCL"
    built 0
}

@test "-include, -g and a small cache are refused" {
    FLAGS='-include first.h' not_used 'option -include'
    FLAGS=-debug-info-kind=limited not_used 'option -debug-info-kind=limited'
    SYCL_CC_CACHE_SIZE=10M not_used 'cache-size is below'
    SYCL_CC_CACHE_DIR=$PWD/a.cpp/cache not_used 'no usable cache folder'
}

@test "it is built once for each set of flags, whatever the file and the folder" {
    used
    mkdir other && cd other && echo "$SYCL" | tee a.cpp >b.cpp
    sycl-c++ -c b.cpp
    built 2
    FLAGS=-DMINE used
    built 4
    FLAGS=-I. used
    cd .. && FLAGS=-I. used
    built 8
    [ -z "$(find "$XDG_CACHE_HOME/sycl-cc" -perm /077)" ]
}

@test "the host's is built with the macros of the integration header" {
    used
    HEADER='#ifndef NDEBUG\n#endif\nclass kernel;\n' used
    built 2
    HEADER='#ifndef NO_ROUNDING \n#define NO_ROUNDING 1\n#endif //NO_ROUNDING\n' used
    built 3
    grep -qx '#define NO_ROUNDING 1' "$(tail -n 1 builds | grep -o '[^ ]*$')"
    HEADER='#define NOVEL\n' run -0 sycl-c++ -c a.cpp
    has '(x86_64): the integration header is not understood'
}

@test "an edited header, a new header, a new compiler and damage each rebuild it" {
    used
    local count=2 change
    for change in 'echo >>sys/vector' 'touch include/vector' 'rm include/vector' \
        'mkdir include/extra && touch include/extra/optional.h' 'echo >>bin/clang' \
        'sed -i s/built/burnt/ "$XDG_CACHE_HOME"/sycl-cc/v1/pch-*/*.pch' \
        'truncate -s 50 "$XDG_CACHE_HOME"/sycl-cc/v1/pch-*/*.manifest' 'sycl-cc --cache-clear'; do
        eval "$change"
        used
        used
        built $((count += 2))
    done
    touch include/unrelated.h
    used
    built "$count"
}

@test "a header that is edited during the build spoils it" {
    WHILE_BUILDING='sleep 0.05; echo >>"$base/sys/vector"' not_used 'a header has just changed'
}

@test "a failed build is not tried again for every file" {
    WHILE_BUILDING='exit 1' not_used 'precompiling failed'
    not_used 'failed a short while ago'
    built 2
}

@test "concurrent compiles share one build" {
    local n pids=() pid
    for n in {1..8}; do
        cp a.cpp "$n.cpp"
        WHILE_BUILDING='sleep 0.3' sycl-c++ -c "$n.cpp" 2>"$n.log" &
        pids+=($!)
    done
    for pid in "${pids[@]}"; do wait "$pid"; done
    built 2
    [ "$(cat ./*.log | grep -c 'pch: used')" -eq 16 ]
}

@test "it counts towards cache-size" {
    export SYCL_CC_CACHE_SIZE=256M
    local grow='for word; do case $word in *.pch) truncate -s 100M "$word" ;; esac; done'
    WHILE_BUILDING=$grow used
    WHILE_BUILDING=$grow FLAGS=-DMINE used
    [ "$(du -sm --apparent-size "$XDG_CACHE_HOME" | cut -f1)" -le 256 ]
}
