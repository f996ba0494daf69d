#!/usr/bin/env bats
# The main job, on real tools.
# shellcheck disable=SC2030,SC2031 # each test has its own environment

load ../lib/common

setup() {
    need_program icpx readelf
    isolate
    printf '#ifdef SYCL_LANGUAGE_VERSION\n#endif\nint main() {}\n' >empty.cpp
    FIVE=portable,bmg-g21,sm_90,gfx90a
}

need_backends() {
    need_program ocloc
    need_variable CUDA_PATH HIP_DEVICE_LIB_PATH
}

has_five_images() {
    run -0 readelf -SW "$1"
    has "sycl-spir64 " sycl-spir64_x86_64 sycl-spir64_gen sycl-nvptx64 sycl-amdgcn
    run -0 sycl-cc --inspect "$1"
    has bmg-g21 sm_90 gfx90a saxpy
}

# A copy of the compiler made of links, without the files in bin/ that are named.
compiler_without() {
    local root name
    root=$(dirname "$(dirname "$(command -v icpx)")")
    mkdir -p bare/bin/compiler
    ln -s "$root"/{include,lib} bare/
    ln -s "$root"/bin/compiler/* bare/bin/compiler/
    ln -s "$root"/bin/opencl-aot bare/bin/
    for name; do rm "bare/bin/$name"; done
    # Like a source build of DPC++, it is a clang++ that knows only its own folder.
    printf '#!/bin/sh\n"%s" "$@" | sed "s|^InstalledDir: .*|InstalledDir: %s|"\n' \
        "$root/bin/icpx" "$PWD/bare/bin/compiler" >bare/bin/icpx
    chmod +x bare/bin/icpx
    export SYCL_CC_COMPILER=$PWD/bare/bin/icpx
    mkdir path && ln -s "$(command -v sed)" path/
}

@test "one command builds a program with five kinds of image, and it runs" {
    need_backends
    SYCL_CC_PROFILE=$FIVE sycl-cc "$EXAMPLES/saxpy.cpp" -o prog
    has_five_images prog
    run -0 ./prog
    has "saxpy: ok"
    # The CPU image must not need the build machine's instruction set.
    CL_CONFIG_CPU_TARGET_ARCH=corei7 run -0 ./prog
}

@test "likewise as -c and then a link, with no warning under -Werror" {
    need_backends
    export SYCL_CC_PROFILE=$FIVE
    sycl-cc -Werror -Wno-unknown-cuda-version -c "$EXAMPLES/saxpy.cpp"
    sycl-cc -Werror -Wno-unknown-cuda-version saxpy.o -o prog
    has_five_images prog
    run -0 ./prog
    has "saxpy: ok"
}

@test "no mode draws an unused-argument warning, on any compiler" {
    need_backends
    need_variable TEST_OLDER_COMPILERS
    IFS=: read -ra compilers <<<"$(command -v icpx):$TEST_OLDER_COMPILERS"
    for compiler in "${compilers[@]}"; do
        profile=$FIVE
        [[ $("$compiler" --version) != *2022.* ]] || profile=portable,pvc
        for mode in -E -M -c -fsyntax-only "-fno-sycl-rdc -c" ""; do
            [[ $profile == "$FIVE" || $mode != -fno* ]] || continue
            # shellcheck disable=SC2086
            shown=$(sycl-c++ --sycl-cc-compiler="$compiler" --sycl-cc-profile=$profile \
                --sycl-cc-dry-run $mode empty.cpp)
            # Given to sycl-cc, -### would leave out the options that bring in the stand-ins.
            [[ -n $mode || $shown == *" -B"* ]]
            run -0 sh -c "$shown -###"
            lacks "unused" ": error:"
        done
    done
}

@test "two architectures of each vendor all reach the object" {
    need_backends
    SYCL_CC_PROFILE=sm_80,sm_90,gfx90a,gfx942 sycl-c++ -w -c "$EXAMPLES/tiny.cpp"
    run -0 readelf -SW tiny.o
    has cuda-sm_80 cuda-sm_90 amdhsa-gfx90a amdhsa-gfx942
}

@test "without opencl-aot, it is named, with how to get it" {
    compiler_without opencl-aot
    PATH=$BUILD/bin:$PWD/path run -1 sycl-cc -fsycl-targets=spir64_x86_64 empty.cpp
    has "needs opencl-aot, which was not found" LLVM_ENABLE_PROJECTS
}

@test "without the CPU runtime, that is named, and noticed as soon as it is back" {
    mkdir vendors
    root=$(dirname "$(dirname "$(command -v icpx)")")
    export OCL_ICD_VENDORS=$PWD/vendors
    run -1 sycl-cc -fsycl-targets=spir64_x86_64 empty.cpp
    has opencl-cpu-runtime-missing intel-oneapi-runtime-opencl "GPU driver"
    cp "$root"/etc/OpenCL/vendors/*.icd vendors/
    run -0 sycl-cc --sycl-cc-dry-run -fsycl-targets=spir64_x86_64 empty.cpp
    rm vendors/*
    run -1 sycl-cc -fsycl-targets=spir64_x86_64 empty.cpp
}

@test "slips in the targets end before any compile" {
    echo '#error compiled' >never.cpp
    run -1 sycl-cc -fsycl-targets=spir64_x64_64 never.cpp
    has "did you mean 'spir64_x86_64'"
    lacks "#error"
    run -1 sycl-cc -fsycl-targets=spir64_gen never.cpp
    has "one must be named" "all Intel GPUs"
    lacks "#error"
    SYCL_CC_COMPILER=$(command -v icpx) PATH=$BUILD/bin run -1 sycl-cc -fsycl-targets=pvc never.cpp
    has intel-ocloc
    lacks "#error"
}

@test "real tools judge devices, and the doctor reports old pairs" {
    need_backends
    need_variable TEST_CUDA13 TEST_OLD_OCLOC
    PATH=$TEST_OLD_OCLOC:$PATH SYCL_CC_PROFILE=dg1,bmg-g21 run -1 sycl-cc empty.cpp
    has "names device bmg-g21" ocloc-unknown-device
    export SYCL_CC_CUDA_PATH=$TEST_CUDA13
    SYCL_CC_PROFILE=sm_70 run -1 sycl-cc empty.cpp
    has "names sm_70" ptxas-unknown-arch
    run -0 sycl-cc --doctor
    has fatbinary-image-option cuda-default-arch-dropped
    lacks "NOT READY"
}

@test "a default sm that CUDA 13 dropped is replaced, with a note" {
    need_variable TEST_CUDA13
    SYCL_CC_CUDA_PATH=$TEST_CUDA13 run -0 sycl-c++ -w -fsycl-targets=nvptx64-nvidia-cuda "$EXAMPLES/tiny.cpp"
    has "note:" sm_50 sm_75
    [ "${#lines[@]}" = 1 ]
    run -0 sycl-cc --inspect a.out
    has sm_75
}

@test "a compiler without libspirv is named" {
    need_backends
    need_variable TEST_OLDER_COMPILERS
    SYCL_CC_COMPILER=$(tr : '\n' <<<"$TEST_OLDER_COMPILERS" | grep 2022) SYCL_CC_PROFILE=sm_80 run -1 sycl-cc -c empty.cpp
    has libspirv-missing
}

@test "probes answer exactly as the compiler does" {
    for probe in --version -v -dumpmachine -dumpversion -print-search-dirs -print-resource-dir; do
        [ "$(SYCL_CC_PROFILE=pvc sycl-c++ $probe 2>&1)" = "$(icpx $probe 2>&1)" ]
        [ "$(sycl-cc $probe 2>&1)" = "$(icx $probe 2>&1)" ]
    done
}

@test "C stays C, and a link gains only the runtimes that its inputs need" {
    echo 'int class = 0; int main(void) { return class; }' >main.c
    echo 'int f() { return *new int(0); }' >host.cpp
    sycl-cc -std=c11 main.c -o plain
    run -0 readelf -d plain
    lacks libsycl libstdc++ RUNPATH
    sycl-cc -O0 -fno-sycl -c host.cpp
    sycl-cc main.c host.o -o mixed
    ./mixed
    run -0 readelf -d mixed
    has libstdc++
    lacks libsycl
    sycl-cc -std=c11 -Werror main.c host.cpp -o both
    ./both
    [ -z "$(ls "$TMPDIR")" ]
}

@test "source on stdin reaches every pass" {
    sycl-c++ -x c++ -c - -o tiny.o <"$EXAMPLES/tiny.cpp"
    run -0 readelf -sW -p .tgtsym tiny.o
    has " main" sycl-spir64
    echo 'const char *file = __FILE__;' | sycl-c++ -x c++ -c - -o file.o
    run -0 readelf -p .rodata.str1.1 file.o
    has "<stdin>"
}

@test "-fsycl-host-compiler may be sycl-c++ itself" {
    sycl-c++ -fsycl-host-compiler=sycl-c++ -c empty.cpp
    run -0 readelf -SW empty.o
    [ "$(grep -c BUNDLE__sycl <<<"$output")" = 1 ]
}

@test "--doctor PROFILE builds a real kernel" {
    run -0 sycl-cc --doctor cpu
    has "cpu: a test kernel builds"
}

@test "a cache in front that cannot be told the settings is noticed on a miss" {
    # Like a cache on a miss, timeout starts its command and waits for it.
    cp "$(command -v timeout)" buildcache
    SYCL_CC_PROFILE=cpu run -0 ./buildcache 600 sycl-c++ -c empty.cpp
    has cache-in-front SYCL_CC_LAUNCHER=buildcache
}

@test "targets taken from the inputs get a safe -march, and the command's devices" {
    need_program ocloc
    SYCL_CC_PROFILE=cpu,pvc sycl-c++ -c "$EXAMPLES/tiny.cpp"
    run -0 sycl-cc --sycl-cc-dry-run tiny.o -Xsycl-target-backend=spir64_gen "-device dg1"
    has "=spir64_x86_64 -march=sse4.2" "'-device dg1'"
}

@test "an input that is device-linked already does not cost the others their kernels" {
    sed 's/main/other/; s/class tiny/class second/' "$EXAMPLES/tiny.cpp" >two.cpp
    sycl-c++ -c "$EXAMPLES/tiny.cpp" two.cpp
    sycl-c++ -fsycl-link two.o -o device.o
    sycl-cc tiny.o two.o device.o
    run -0 sycl-cc --inspect a.out
    has tiny second
    lacks "no image"
    SYCL_CC_PROFILE=cpu sycl-c++ -c "$EXAMPLES/tiny.cpp"
    SYCL_CC_PROFILE=jit run -1 sycl-cc tiny.o two.o device.o
    has lost-kernels tiny.o
}

@test "a mixed command names the side files of its C as the compiler does" {
    echo 'int f(void) { return 0; }' >f.c
    sycl-cc -fno-sycl -g -gsplit-dwarf f.c empty.cpp -o prog
    [ -f prog-f.dwo ]
}

@test "a link that turns the new driver off again is checked for lost kernels" {
    SYCL_CC_PROFILE=cpu sycl-c++ -c "$EXAMPLES/tiny.cpp"
    SYCL_CC_PROFILE=jit run -1 sycl-c++ --offload-new-driver --no-offload-new-driver tiny.o
    has lost-kernels
}
