#!/usr/bin/env bats
# Experiments after a failure: on backend steps, on the installed headers and on a link's inputs.
# shellcheck disable=SC2016,SC2154 # Scripts expand in the tools; the helpers of advice.bash set $fix.
# shellcheck disable=SC2030,SC2031 # Each test has its own environment.

load ../lib/advice
load ../lib/common
load ../lib/fake
load ../lib/kernels

setup() {
    isolate
    need_program icpx ocloc
    echo "$LAUNCH" >launch.h
}

# Writes a.cpp with eight kernels, one to a line from line 2 on. The sixth has the body $1.
eight_kernels() {
    local i body
    echo '#include "launch.h"' >a.cpp
    for i in {1..8}; do
        [ "$i" = 6 ] && body=$1 || body="*p = $i;"
        echo "void f$i(int *p) { launch<class k$i>([=] { $body }); }"
    done >>a.cpp
}

# A real $1, but for inputs on which the shell condition $2 holds: a crash that no release at hand has.
# In the build it takes $3 seconds, by default 8, since that sets the time for the experiments.
crashes_if() {
    program "bin/$1" <<END
for word; do [ -f "\$word" ] && input=\$word; done
if [ -n "\$input" ] && $2; then
    case \$input in */icpx-*) sleep ${3:-8} ;; esac
    echo 'internal error'
    exit 3
fi
exec "$(command -v "$1")" "\$@"
END
    PATH=$PWD/bin:$PATH
}

kept_folder() { grep -o -m1 '/[^ ]*/failures/[^ /]*' <<<"$output" | head -1; }

@test "a real failure of opencl-aot is narrowed to its kernel and its line, and so is one of ptxas" {
    need_variable CUDA_PATH
    echo '__attribute__((sycl_device)) int gone(int);' >>launch.h
    eight_kernels '*p = gone(*p);'
    SYCL_CC_PROFILE=cpu run ! sycl-c++ -O2 -fPIC -shared a.cpp
    run -0 sycl-cc --bisect "$(kept_folder)"
    has "kernel: f6::k6 at a.cpp:7" "the other kernels: passes"
    eight_kernels '*p = 6;'
    mkdir -p cuda/bin && ln -s "$CUDA_PATH"/{include,lib64,nvvm} cuda && ln -s "$CUDA_PATH/bin/fatbinary" cuda/bin
    PATH=$CUDA_PATH/bin:$PATH crashes_if ptxas 'case "$*" in *--entry*k6*) ;; *--entry*) false ;; esac'
    mv bin/ptxas cuda/bin
    CUDA_PATH=$PWD/cuda SYCL_CC_PROFILE=sm_80 run ! sycl-c++ -O2 -fsycl-device-code-split=off -fPIC -shared a.cpp
    [[ $output =~ kernel:\ +f6::k6\ at\ a.cpp:7 ]]
}

@test "the report has the kernel and a flag that cures it, and the status stays the tool's" {
    eight_kernels '*p = 6;'
    crashes_if ocloc 'grep -qa 2k6 "$input" && ! echo "$*" | grep -q opt-disable'
    export SYCL_CC_PROFILE=pvc
    fails backend-step-failed -O2 -fPIC -shared a.cpp
    [[ $status == 3 && $output =~ kernel:\ +f6::k6\ at\ a.cpp:7$'\n' ]]
    words_of 'add (.*) to the compile'
    sycl-c++ -O2 -fPIC -shared a.cpp "${words[@]}"
}

@test "debug information is taken out of the module, and its flag works" {
    eight_kernels '*p = 6;'
    crashes_if ocloc 'grep -qa NonSemantic.Shader "$input"'
    export SYCL_CC_PROFILE=pvc
    fails backend-step-failed -O2 -g -fPIC -shared a.cpp
    has "it passes without debug information" "others fail too"
    words_of 'add (.*) to the compile'
    sycl-c++ -O2 -g -fPIC -shared a.cpp "${words[@]}"
}

@test "each device of a list is tried alone" {
    eight_kernels '*p = 6;'
    crashes_if ocloc 'grep -qa 2k6 "$input" && echo "$*" | grep -q -e "-device [^ ]*acm"'
    SYCL_CC_PROFILE=pvc,acm-g10 run ! sycl-c++ -O2 -fPIC -shared a.cpp
    has "it passes for pvc" "it fails for acm-g10"
}

@test "bitcode is narrowed too, where the translation to SPIR-V fails" {
    eight_kernels '*p = (int)__builtin_readcyclecounter();'
    fails spirv-unsupported-intrinsic -O2 -fsycl-device-code-split=off -fPIC -shared a.cpp
    run -0 sycl-cc --bisect "$(kept_folder)"
    has "kernel: f6::k6 at a.cpp:7"
}

@test "an old ocloc is called old" {
    need_variable TEST_OLD_OCLOC
    eight_kernels '*p = 6;'
    PATH=$TEST_OLD_OCLOC:$PATH SYCL_CC_PROFILE=tgllp run ! sycl-c++ -O2 -g -fPIC -shared a.cpp
    has "this ocloc is too old"
}

@test "experiments end in time, and --bisect goes on and leaves a bundle that fails by itself" {
    eight_kernels '*p = 6;'
    crashes_if ocloc 'grep -qa 2k6 "$input" && { [ ! -e slow ] || [ ! -e failed ] || exec sleep 60; touch failed; }' 1
    touch slow
    SYCL_CC_CACHE=off SYCL_CC_PROFILE=pvc run -3 timeout 50 sycl-c++ -O2 -fPIC -shared a.cpp
    rm slow
    local folder
    folder=$(sed -n 's/^  go on: *sycl-cc --bisect //p' <<<"$output")
    run -0 sycl-cc --bisect "$folder"
    has "4 of the kernels: passes" "only f6::k6 at a.cpp:7: fails" "kernel: f6::k6 at a.cpp:7"
    grep -E '^tool: ocloc [0-9]+' ./*-report/README.txt
    [ "$(grep -ao '2k[0-9]' ./*-report/input1.spv | sort -u)" = 2k6 ]
    run -3 ./*-report/reproduce.sh
    run -2 sycl-cc --bisect .
}

@test "a cure counts only once the failure has recurred, and no run is made to see that twice" {
    echo '#include "launch.h"
        void f(int *p) { launch<class k6>([=] { *p = 6; }); }' >a.cpp
    export SYCL_CC_CACHE=off SYCL_CC_PROFILE=pvc
    crashes_if ocloc 'grep -qa 2k6 "$input" && [ ! -e failed ] && touch failed' 5
    run -3 sycl-c++ -O2 -fPIC -shared a.cpp
    has "the same command passes now"
    lacks "it passes with"
    rm -r bin
    crashes_if ocloc 'grep -qa 2k6 "$input" && ! echo "$*" | grep -q large-register &&
        { echo "$*" | grep -q -e opt-disable -e acm || echo >>unchanged; }' 5
    run -3 sycl-c++ -O2 -fPIC -shared a.cpp
    has "it passes with the large register file"
    [ "$(wc -l <unchanged)" = 1 ]
}

@test "a failure that does not recur is called so, and nothing is said to cure it" {
    eight_kernels '*p = 6;'
    crashes_if ocloc 'grep -qa 2k6 "$input" && [ ! -e failed ] && touch failed'
    SYCL_CC_CACHE=off SYCL_CC_PROFILE=pvc run -3 sycl-c++ -O2 -fPIC -shared a.cpp
    has "the same command passes now"
    lacks "it passes with"
}

@test "an undefined device function is looked up in objects, archives and shared libraries" {
    echo '__attribute__((sycl_device)) int twice(int n) { return 2 * n; }' >twice.cpp
    printf '%s\n' "$LAUNCH" '__attribute__((sycl_device)) int twice(int);' \
        'int main(int n, char **) { int *p = &n; launch<class k>([=] { *p = twice(*p); }); }' >a.cpp
    export SYCL_CC_PROFILE=cpu
    sycl-c++ -c a.cpp && sycl-c++ -fPIC -shared twice.cpp -o libtwice.so
    fails device-function-undefined a.o -L. -ltwice
    says "in place of the shared library ./libtwice.so"
    c++ -w -c twice.cpp && ar rcs libhost.a twice.o
    fails device-function-undefined a.o libhost.a
    says "mark the definition in libhost.a(twice.o) SYCL_EXTERNAL"
    fails device-function-undefined a.o
    says "link the object that defines it"
}

with_sycl() { printf '%s\n' '#include <sycl/sycl.hpp>' "$@" >a.cpp; }

@test "sycl-name-moved: a name and a header are found where they are now" {
    with_sycl 'sycl::ext::oneapi::experimental::bfloat16 value;'
    fails sycl-name-moved -fsyntax-only a.cpp
    with_sycl "$(part 'write (\S+) for it') value;"
    sycl-c++ -fsyntax-only a.cpp
    with_sycl '#include <sycl/ext/oneapi/experimental/bfloat16.hpp>'
    fails sycl-name-moved -E a.cpp -o a.ii
    says '<sycl/ext/oneapi/bfloat16.hpp>'
}

@test "sycl-name-now-template" {
    with_sycl 'auto sizes = sycl::device().get_info<sycl::info::device::max_work_item_sizes>();'
    fails sycl-name-now-template -fsyntax-only a.cpp
    sed -i "s/max_work_item_sizes/$(part ': (\w+<3>)')/" a.cpp
    sycl-c++ -fsyntax-only a.cpp
}

@test "sycl-name-deprecated: and a deprecation of the user's own gets no advice" {
    with_sycl 'auto target = sycl::access::target::local;'
    fails sycl-name-deprecated -Werror -fsyntax-only a.cpp
    has local_accessor
    sycl-c++ -Werror "$(part 'add (\S+)')" -fsyntax-only a.cpp
    with_sycl '[[deprecated]] void old(sycl::queue &);' 'void f(sycl::queue &q) { old(q); }'
    run -1 sycl-c++ -Werror -fsyntax-only a.cpp
    lacks sycl-cc:
}
