#!/usr/bin/env bats
# The job graph builds, prints and fails as the real driver does.
# shellcheck disable=SC2016,SC2030,SC2031 # Makefiles and scripts expand later; tests are subshells.

load ../lib/common

setup() {
    isolate
    need_program icpx ar nm
    export SYCL_CC_CACHE=off SYCL_CC_JOBS=3
    cat >k.cpp <<'EOF'
template <class Name, class Body> [[clang::sycl_kernel]] void launch(const Body &body) { body(); }
// Nested, since a __has_include that the host pass reads would put the header in its depfile.
#ifdef __SYCL_DEVICE_ONLY__
#if __has_include("device.h")
#include "device.h"
#endif
#endif
#ifndef STEP
#define STEP 1
#endif
void run(int *out)
{
    launch<class first>([=] { *out += STEP; });
    launch<class second>([=] { *out *= 3; });
}
EOF
    echo 'void run(int *); int main() { int n = 0; run(&n); return n != 3; }' >main.cpp
}

# Runs sycl-c++ with the graph on or off, and fails if it was to be used and was not.
build() {
    local status=0
    sycl-c++ --sycl-cc-verbose "--sycl-cc-graph=$1" "${@:2}" 2>trace || status=$?
    [ "$1" = off ] || { grep -q 'graph: running' trace && ! grep 'graph: not used' trace; } || status=99
    [ $status = 0 ] || cat trace >&2
    return $status
}

# Builds k.cpp both ways with these options. Compares objects, depfiles and device images.
same_both_ways() {
    local mode extract pin=(-Xclang -fsycl-unique-prefix=uid1)
    extract=$(icpx -print-prog-name=clang-offload-extract)
    rm -rf on off
    sycl-c++ -fno-sycl -c main.cpp
    for mode in off on; do
        mkdir $mode
        build $mode "$@" "${pin[@]}" -MD -MP -c k.cpp
        ar rcs libk.a k.o
        build $mode "$@" -fsycl-device-code-split=per_kernel main.o "${LINK_INPUT:-k.o}" -o app
        "$extract" --stem=$mode/image app >/dev/null
        tr -s ' \\\n' '\n' <k.d | sort -u >$mode.headers
        mv k.o $mode
    done
    [ "$(find on -name 'image*' | wc -l)" -ge "$IMAGES" ]
    diff -r ${SKIP_OBJECT:+-x k.o} on off
    [ -z "$(comm -13 on.headers off.headers)" ]
}

# Fails both ways with the same status and, but for temp names, the same words.
same_failure() {
    local mode
    for mode in off on; do
        touch out
        run ! --separate-stderr sycl-c++ --sycl-cc-graph=$mode "$@" -o out
        [ ! -e out ]
        # shellcheck disable=SC2154
        printf '%s\n' "$status" "$output" "$stderr" | sed -E "/^sycl-cc: /,\$d; s|$TMPDIR/[^ ]*|TEMP|g" >$mode.log
    done
    diff on.log off.log
    run ! build on "$@" -o out
    [ "$status" != 99 ]
}

@test "five targets give the same object and images with the graph on and off" {
    need_program ocloc
    need_variable CUDA_PATH HIP_DEVICE_LIB_PATH
    IMAGES=10 same_both_ways --sycl-cc-profile=spir64,spir64_x86_64,pvc,sm_80,gfx90a
    build on --sycl-cc-profile=spir64,spir64_x86_64,pvc,sm_80,gfx90a -c k.cpp
    grep -q 'spir64_gen is shared' trace
}

@test "kernels in an archive give the same images" {
    IMAGES=2 LINK_INPUT=libk.a same_both_ways
}

@test "older compilers give the same images" {
    # Not the CPU target: 2022.2 builds a different image for it each time.
    need_program ocloc
    need_variable TEST_OLDER_COMPILERS
    local compilers
    IFS=: read -ra compilers <<<"$TEST_OLDER_COMPILERS"
    for SYCL_CC_COMPILER in "${compilers[@]}"; do
        export SYCL_CC_COMPILER
        # Their host pass compiles a temp file, whose random name reaches the object.
        IMAGES=4 SKIP_OBJECT=1 same_both_ways --sycl-cc-profile=spir64,dg1
    done
}

@test "one command compiles and links a program that runs" {
    build on -fsycl-targets=spir64,spir64_x86_64 k.cpp main.cpp -o app
    ./app
}

@test "the object of a C file is not taken for one of the driver's temp files" {
    echo 'int three(void) { return 3; }' >three.c
    echo 'extern "C" int three(); void run(int *); int main() { int n = 0; run(&n); return n != three(); }' >main.cpp
    sycl-cc --sycl-cc-verbose k.cpp three.c main.cpp -o app 2>trace
    grep -q 'graph: running' trace
    ./app
}

@test "a foreign host compiler runs in the graph" {
    need_program g++
    echo 'int one() { return 1; }' >one.cpp
    build on -fsycl-host-compiler=g++ -c one.cpp
    nm one.o | grep -q _Z3onev
}

@test "debug info does not record -###" {
    build on -g -O1 -grecord-command-line -c k.cpp
    grep -qa -- '-g -O1' k.o
    run -1 grep -a -- '-###' k.o
}

@test "cached steps give the same program" {
    need_variable CUDA_PATH
    export SYCL_CC_CACHE=on SYCL_CC_PROFILE=spir64,sm_80
    sycl-c++ -c k.cpp main.cpp
    for name in cold warm; do
        build on k.o main.o -o app
        "$(icpx -print-prog-name=clang-offload-extract)" --stem=$name app >/dev/null
    done
    [ "$(cat cold.* | cksum)" = "$(cat warm.* | cksum)" ]
    grep -q 'hit for llvm-spirv' trace
    grep -q 'hit for clang' trace
}

@test "errors in a device pass and in the host pass read the same" {
    printf '#warning everywhere\n#ifdef WHERE\n#error here\n#endif\n' >>k.cpp
    sed s/WHERE/__SYCL_DEVICE_ONLY__/ k.cpp >device.cpp
    sed 's/def WHERE/ndef __SYCL_DEVICE_ONLY__/' k.cpp >host.cpp
    local targets=-fsycl-targets=spir64,spir64_x86_64
    same_failure "$targets" -c device.cpp -lunused
    SYCL_CC_SHARE_PASSES=off same_failure "$targets" -c host.cpp -fcolor-diagnostics
    [ "$(grep -c 'warning: .*everywhere' on.log)" = 3 ]
    # By default the same lines come, but a warning that several passes give comes once.
    run -1 sycl-c++ "$targets" -c host.cpp -fcolor-diagnostics
    [ "$(grep -c 'warning: .*everywhere' <<<"$output")" = 1 ]
    has "$(grep -m 1 'error: .*here' on.log)"
}

@test "backend errors read the same" {
    need_program ocloc
    need_variable CUDA_PATH HIP_DEVICE_LIB_PATH
    printf '__attribute__((sycl_device)) int absent();\n#define STEP absent()\n' >device.h
    sycl-c++ -fno-sycl -c main.cpp
    for profile in spir64_x86_64 sm_80 gfx90a; do
        export SYCL_CC_PROFILE=$profile
        sycl-c++ -c k.cpp
        same_failure -fsycl-device-code-split=per_kernel k.o main.o
        grep -q 'llvm-foreach: ' on.log
    done
    same_failure -fsycl-targets=spir64_gen k.cpp main.o -Xs '-device pvc -no-such-option'
    grep -q 'gen compiler command failed with exit code 226' on.log
}

@test "linker errors read the same, in colour too" {
    sycl-c++ -c k.cpp
    same_failure k.o -labsent
    same_failure k.o -labsent -fdiagnostics-color=always
    grep -q $'\e.*linker command failed' on.log
}

@test "a terminal shows the same coloured warnings" {
    need_program script
    printf '%s\n' '#ifdef __SYCL_DEVICE_ONLY__' '#warning look' '#else' '#warning here' '#endif' >>k.cpp
    for mode in off on; do
        SYCL_CC_VERBOSE=on SYCL_CC_GRAPH=$mode TERM=xterm \
            script -qec 'sycl-c++ -c k.cpp -lunused' /dev/null </dev/null >$mode.screen
        grep -v '^sycl-cc: ' $mode.screen >$mode.log
    done
    grep -q 'graph: running' on.screen
    run -1 grep 'graph: not used' on.screen
    grep -q $'\e.*look' on.log
    diff on.log off.log
}

@test "the depfile has the headers of every pass, whoever runs the plan" {
    need_program g++
    need_variable TEST_OLDER_COMPILERS
    printf '#ifndef __SYCL_DEVICE_ONLY__\n#include "host.h"\n#endif\n' >>k.cpp
    echo '#define STEP 2' >device.h
    touch host.h
    local compilers options
    IFS=: read -ra compilers <<<"$(command -v icpx):$TEST_OLDER_COMPILERS"
    for SYCL_CC_COMPILER in "${compilers[@]}"; do
        export SYCL_CC_COMPILER
        for options in '-MMD -c' '-MMD -c -v' '-MMD -c --sycl-cc-graph=off' -MM '-MMD -E' \
            '-MMD -c -fsycl-host-compiler=g++'; do
            # Alone too, 2022.2 does not tell g++ where its headers are.
            [[ $SYCL_CC_COMPILER$options != *2022.2*g++ ]] || continue
            rm -f k.d
            # shellcheck disable=SC2086 # Several options.
            sycl-c++ $options -MP -MF k.d -MT k.o k.cpp &>log
            echo "$SYCL_CC_COMPILER $options"
            run -0 cat k.d
            [[ $output == 'k.o: k.cpp'* ]]
            has device.h: host.h:
            lacks "$TMPDIR"
        done
    done
    unset SYCL_CC_COMPILER
    sycl-c++ --sycl-cc-depfile=off --sycl-cc-graph=off -MMD -c k.cpp
    run ! grep device.h k.d
}

@test "an object that depends on its depfile settles" {
    need_program make
    printf 'k.o: k.cpp k.d\n\tsycl-c++ -MMD -MP $(MORE) -c k.cpp\nk.d:\ninclude $(wildcard k.d)\n' >Makefile
    for more in '' --sycl-cc-graph=off --sycl-cc-profile=jit; do
        rm -f k.o k.d
        make MORE=$more
        make -q
    done
}

@test "unusual depfile options touch only the right files" {
    mkdir 'my dir' other
    touch 'my dir'/{p,q}.h
    echo '#define STEP 2' >device.h
    printf '#include "my dir/%s.h"\n' p q >>k.cpp
    sycl-c++ -MMD -MV -c k.cpp
    run -0 cat k.d
    has '"my dir/p.h"' '"my dir/q.h"' device.h
    echo 'unrelated: file' >x.d
    sycl-c++ --sycl-cc-profile=jit "-working-directory=$PWD/other" -MMD -MF x.d -c "$PWD/k.cpp"
    [ "$(cat x.d)" = 'unrelated: file' ]
    run -0 cat other/x.d
    has device.h jit.yaml
    sycl-c++ -MMD -save-temps -c k.cpp
    [ "$(find . -name 'k-header-*' | wc -l)" = 1 ]
}

@test "editing a device-only header rebuilds under make and ninja" {
    need_program make ninja
    printf 'k.o: k.cpp\n\tsycl-c++ -MD -MP -c k.cpp\n-include k.d\n' >Makefile
    printf '%s\n' 'rule cxx' ' command = sycl-c++ -MD -MF $out.d -c $in -o $out' ' depfile = $out.d' \
        ' deps = gcc' 'build n.o: cxx k.cpp' >build.ninja
    echo '#define STEP 2' >device.h
    make && ninja
    make -q
    run -0 ninja
    has 'no work to do'
    echo '#error edited' >device.h
    touch -d '+5 seconds' device.h
    run ! make
    has edited
    run ! ninja
    has edited
}

@test "with -fno-sycl-rdc the long host pass starts before the CPU's image is built" {
    need_program jq opencl-aot
    SYCL_CC_JOBS=1 SYCL_CC_JOURNAL=$PWD/journal SYCL_CC_PROFILE=cpu sycl-c++ -fno-sycl-rdc -c "$EXAMPLES/tiny.cpp"
    jq -se 'map(.kind) | index("host-pass") < index("backend") and index("host-pass") != null' journal
}
