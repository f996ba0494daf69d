#!/usr/bin/env bats
# Equal builds give equal bytes.
# shellcheck disable=SC2030,SC2031 # Each test has its own environment.

load ../lib/common
load ../lib/kernels
load ../lib/compile-cache

setup() {
    isolate
    need_program icpx ocloc opencl-aot
}

@test "a build with -g from another folder gives the same object and program" {
    # Not for Intel GPUs: the debug sections that ocloc writes vary with its memory layout.
    export SYCL_CC_PROFILE=portable
    local folder
    for folder in one another/place; do
        mkdir -p $folder && cp "$EXAMPLES/features.cpp" $folder/
        (
            cd $folder && export SYCL_CC_CACHE_DIR=$PWD/cache
            sycl-c++ -O2 -g "-ffile-prefix-map=$PWD=." -c "$PWD/features.cpp" -o "$PWD/features.o"
            sycl-c++ -O2 -g "-ffile-prefix-map=$PWD=." features.o -o app
        )
    done
    cmp one/features.o another/place/features.o
    cmp one/app another/place/app
}

@test "so does one command for five targets, and with older compilers" {
    need_variable CUDA_PATH HIP_DEVICE_LIB_PATH TEST_OLDER_COMPILERS
    local compiler compilers
    IFS=: read -ra compilers <<<"icpx:${TEST_OLDER_COMPILERS%:*}"
    export SYCL_CC_PROFILE=portable,pvc,sm_80,gfx90a SYCL_CC_CACHE=off
    for compiler in "${compilers[@]}"; do
        SYCL_CC_COMPILER=$compiler sycl-c++ -g "$EXAMPLES/tiny.cpp" && mv a.out first
        SYCL_CC_COMPILER=$compiler sycl-c++ -g "$EXAMPLES/tiny.cpp"
        cmp first a.out
    done
}

@test "objects of one source and one command keep their own static device globals" {
    cat >counter.h <<'END'
#include <sycl/sycl.hpp>
static sycl::ext::oneapi::experimental::device_global<int> counter;
int NAME(int value) {
    sycl::queue q;
    int *out = sycl::malloc_shared<int>(1, q);
    q.copy(&value, counter).wait();
    q.single_task([=] { *out = counter; }).wait();
    return *out;
}
END
    # The source itself does not show that it needs the prefix.
    printf '#include "%s"\n' config.h counter.h >part.cpp
    local name
    for name in one two; do
        echo "#define NAME $name" >config.h
        sycl-c++ -c part.cpp && mv part.o $name.o
    done
    echo 'int one(int), two(int); int main() { return one(1) != 1 || two(2) != 2; }' >main.cpp
    sycl-c++ main.cpp one.o two.o -o app
    ONEAPI_DEVICE_SELECTOR=opencl:cpu ./app
}

# A device global that costs no sycl.hpp.
GLOBAL='struct [[__sycl_detail__::device_global, __sycl_detail__::global_variable_allowed]] G { int v; };
static G g; class k; void f(int *p) { launch<k>([=] { *p = g.v; }); }'

prefixes() {
    grep -aohE 'uid[0-9a-f]{16}' "$@" | sort -u | wc -l
}

@test "the prefix is the same whether or not the source shows that it is needed, and two outputs differ in it" {
    printf '%s\n' "$LAUNCH" "$GLOBAL" >global.h
    echo '#include "global.h" // hidden' >a.cpp
    SYCL_CC_VERBOSE=on run -0 sycl-c++ -c a.cpp
    has 'start over'
    mv a.o hidden.o
    echo '#include "global.h" // device_global' >a.cpp
    SYCL_CC_VERBOSE=on run -0 sycl-c++ -c a.cpp
    lacks 'start over'
    cmp a.o hidden.o
    sycl-c++ -c a.cpp -o one.o && sycl-c++ -c a.cpp -o two.o
    [ "$(prefixes one.o two.o)" = 2 ]
}

@test "text that only the host reads counts for the prefix" {
    printf '%s\n' "$LAUNCH" "$GLOBAL" '#ifndef __SYCL_DEVICE_ONLY__' '#include "config.h"' '#endif' >a.cpp
    local name
    for name in one two; do
        echo "int $name;" >config.h
        sycl-c++ -c a.cpp && mv a.o $name.o
    done
    [ "$(prefixes one.o two.o)" = 2 ]
}

@test "an edit to host code leaves a module that does not use the prefix as it was" {
    printf '%s\n' "$LAUNCH" 'class k; void f(int *p) { launch<k>([=] { *p = 1; }); } // device_global' >a.cpp
    local name section=__CLANG_OFFLOAD_BUNDLE__sycl-spir64-unknown-unknown
    for name in before after; do
        echo "int $name;" >>a.cpp
        sycl-c++ -c a.cpp && objcopy --dump-section $section=$name.bc a.o
    done
    cmp before.bc after.bc
}

@test "options that ask for the driver's own work keep the bytes equal, and that work is done" {
    printf '%s\n' "$LAUNCH" "$GLOBAL" >a.cpp
    local options
    for options in '-MJ entry.json' '-gen-cdb-fragment-path fragments' -v -save-temps -ftime-report \
        '-serialize-diagnostics a.dia' -qopt-report '-MD -MV'; do
        read -ra options <<<"$options"
        sycl-c++ -O1 -g "${options[@]}" -c a.cpp 2>log && mv a.o first.o
        sycl-c++ -O1 -g "${options[@]}" -c a.cpp 2>>all.log
        cmp first.o a.o
    done
    ls a.dia a.optrpt a.d a-host-*.ii a-header-*.h fragments/*.json
    [ "$(grep -c '^ "/.*/clang" -cc1 -triple ' all.log)" = 2 ]
    grep '^Selected GCC installation' all.log
    icpx -fsycl -O1 -g -MJ bare.json -c a.cpp
    diff <(sed -E 's,/tmp/[^"]*,,g' bare.json) <(sed -E 's,/tmp/[^"]*,,g' entry.json)
}

@test "under a prefix map, a quoted include still finds the file beside the source" {
    need_variable TEST_OLDER_COMPILERS
    local compiler compilers
    IFS=: read -ra compilers <<<"icpx:$TEST_OLDER_COMPILERS"
    mkdir -p real/src decoy/src && ln -s real/src src
    touch real/src/beside.h real/above.h
    echo '#error the wrong header' | tee decoy/src/beside.h decoy/above.h >above.h
    printf '#include "%s"\n' beside.h ../above.h | cat - "$EXAMPLES/tiny.cpp" >src/a.cpp
    for compiler in "${compilers[@]}"; do
        SYCL_CC_COMPILER=$compiler SYCL_CC_PROFILE=portable \
            sycl-c++ -g -O2 "-ffile-prefix-map=$PWD=." -I decoy/src -MD -c "$PWD/src/a.cpp"
        grep -F "$PWD/src/beside.h" a.d
        run ! grep -E 'mapped|decoy' a.d
    done
}

@test "with quoted includes, an object from another folder is still the same" {
    need_variable TEST_OLDER_COMPILERS CUDA_PATH HIP_DEVICE_LIB_PATH
    local compiler compilers folder
    IFS=: read -ra compilers <<<"icpx:${TEST_OLDER_COMPILERS%:*}"
    for compiler in "${compilers[@]}"; do
        for folder in "$PWD/one" "$PWD/another/place"; do
            mkdir -p "$folder/src/sub" && cd "$folder"
            echo '#include "../../top.h"' >src/sub/own.h
            echo 'const char *top() { return __FILE__; }' >top.h
            echo '#include "sub/own.h"' | cat - "$EXAMPLES/tiny.cpp" >src/a.cpp
            SYCL_CC_COMPILER=$compiler SYCL_CC_PROFILE=portable,sm_80,gfx90a \
                sycl-c++ -g -O2 "-ffile-prefix-map=$PWD=." -c "$PWD/src/a.cpp"
            cd - >/dev/null
        done
        cmp one/a.o another/place/a.o
    done
}

@test "under a prefix map, a library's header does not get the source's neighbour of the same name" {
    mkdir src library settings
    echo '#include "config.h"' >library/library.h
    echo '#define WIDTH 8' >settings/config.h
    echo '#define WIDTH 4' >src/config.h
    printf '%s\n' '#include "library.h"' 'static_assert(WIDTH == 8);' | cat - "$EXAMPLES/tiny.cpp" >src/a.cpp
    SYCL_CC_VERBOSE=on run -0 sycl-c++ "-ffile-prefix-map=$PWD=." -I library -I settings -c "$PWD/src/a.cpp"
    has "keeps its path"
}

@test "equal bytes also come from a source on stdin, and with another host compiler" {
    need_program g++
    local name
    for name in first second; do
        sycl-c++ -O1 -g -x c++ -c - -o piped.o <"$EXAMPLES/tiny.cpp"
        echo 'int main() {}' >a.cpp
        sycl-c++ -fsycl-host-compiler=g++ -fsycl-host-compiler-options=-g -c a.cpp
        cat piped.o a.o >$name
    done
    cmp first second
}

@test "a prefix that stays random is new each time, although the plan comes from the cache" {
    need_program g++
    echo '#include <sycl/sycl.hpp>' >a.cpp
    echo 'static sycl::ext::oneapi::experimental::device_global<int> own; int *get() { return (int *)&own; }' >>a.cpp
    sycl-c++ -fsycl-host-compiler=g++ -w -c a.cpp && mv a.o one.o
    SYCL_CC_VERBOSE=on run -0 sycl-c++ -fsycl-host-compiler=g++ -w -c a.cpp
    has 'cache: hit for icpx'
    [ "$(prefixes one.o a.o)" = 2 ]
}

@test "a recorded command line is the compiler's, and maps leave its two parts whole" {
    records() { readelf --debug-dump=info "$1" | grep -E 'DW_AT_producer|DW_AT_INTEL' | sed 's/.*): //'; }
    local flags=(-fsycl -O2 -g -grecord-command-line -c "$EXAMPLES/tiny.cpp")
    icpx "${flags[@]}" && records tiny.o >bare
    sycl-c++ "${flags[@]}" && records tiny.o >ours
    grep -q tiny.cpp bare
    diff bare ours
    sycl-c++ "${flags[@]}" "-ffile-prefix-map=$EXAMPLES=."
    records tiny.o | grep -m1 -- '-fveclib=SVML$'
}

@test "a compile under a checking malloc is cached, and gives the same object" {
    isolate_with_source
    compile && mv a.o plain.o
    LD_PRELOAD=libc_malloc_debug.so.0 MALLOC_CHECK_=3 misses variable
    cmp a.o plain.o
}
