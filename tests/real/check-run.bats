#!/usr/bin/env bats
# --check-run, on the real runtime with one link of its chain broken at a time.

load ../lib/common
load ../lib/kernels
load ../lib/copies

setup_file() {
    isolate
    need_program icpx ocloc cc jq
    sycl-c++ "$EXAMPLES/saxpy.cpp" -o saxpy
    SYCL_CC_PROFILE=pvc sycl-c++ "$EXAMPLES/tiny.cpp" -o for-pvc
    SYCL_CC_RPATH=off sycl-c++ "$EXAMPLES/tiny.cpp" -o lost
    kernel_object jit '' && sycl-c++ -shared jit.o -o libjit.so
    export SAMPLES=$PWD LIB
    LIB=$(runtime_folder)
}

setup() {
    isolate
    unset ONEAPI_DEVICE_SELECTOR OCL_ICD_VENDORS OCL_ICD_FILENAMES
}

@test "a program that runs shows its libraries, adapters and device, with no compiler at hand" {
    PATH=$BUILD/bin:/usr/bin run -0 sycl-cc --check-run "$SAMPLES/saxpy" "$SAMPLES/libjit.so"
    has "libsycl.so.8 (oneAPI 2025)" "opencl loads" "opencl:cpu" "can run every kernel" "libjit.so will start"
    run -0 sycl-cc --check-run "$SAMPLES/saxpy" --json
    jq -e '.files[0] | .ok and .devices[0].usable and .images == ["spir64"]' <<<"$output"
}

@test "the file's own code never runs" {
    echo '#include <stdio.h>
        __attribute__((constructor)) void f(void) { fopen("ran", "w"); }' >trap.c
    cc -shared -fPIC trap.c -o libtrap.so -Wl,--no-as-needed "$SAMPLES/libjit.so" "-Wl,-rpath,$LIB"
    sycl-cc --check-run libtrap.so
    echo 'int main(void) {}' | cc -x c - -o audited "-Wl,--audit,$PWD/libtrap.so"
    run -1 sycl-cc --check-run audited
    [ ! -e ran ]
}

@test "a missing library is told from one of another release, and the fix works" {
    need_variable TEST_OLDER_COMPILERS
    run -1 sycl-cc --check-run "$SAMPLES/lost"
    has "[sycl-runtime-not-found]" "libsycl.so.8"
    LD_LIBRARY_PATH=$LIB sycl-cc --check-run "$SAMPLES/lost"
    LD_LIBRARY_PATH=$(dirname "${TEST_OLDER_COMPILERS##*:}")/../lib run -1 sycl-cc --check-run "$SAMPLES/lost"
    has "[sycl-runtime-of-another-release]" libsycl.so.5
    echo 'void gone(void) {}' | cc -x c - -shared -o libgone.so
    echo 'void gone(void); int main(void) { gone(); }' | cc -x c - -L. -lgone -o needy
    run -1 sycl-cc --check-run needy
    has "[library-not-found]" libgone.so
}

@test "an older runtime of the same soname is asked in its own way, or found to lack a symbol" {
    need_variable TEST_OLDER_COMPILERS
    SYCL_CC_COMPILER=${TEST_OLDER_COMPILERS%%:*} sycl-c++ "$EXAMPLES/tiny.cpp"
    run -0 sycl-cc --check-run a.out
    has opencl:cpu
    LD_LIBRARY_PATH=$(dirname "${TEST_OLDER_COMPILERS%%:*}")/../lib run -1 sycl-cc --check-run "$SAMPLES/saxpy"
    has "[sycl-version-mismatch]"
}

@test "an adapter that lacks libumf, and a runtime with no adapter" {
    copy_runtime rt && rm rt/libumf*
    LD_LIBRARY_PATH=$PWD/rt run -1 sycl-cc --check-run "$SAMPLES/saxpy"
    has "[adapter-does-not-load]" "folder of libumf.so"
    rm rt/libur_adapter*
    LD_LIBRARY_PATH=$PWD/rt run -1 sycl-cc --check-run "$SAMPLES/saxpy"
    has "[adapter-missing]"
}

@test "the variable that hides the device is found by trying" {
    mkdir none
    ONEAPI_DEVICE_SELECTOR=level_zero:gpu ZE_AFFINITY_MASK=1 run -1 sycl-cc --check-run "$SAMPLES/saxpy"
    has "[device-hidden]" "fix: unset ONEAPI_DEVICE_SELECTOR"
    ONEAPI_DEVICE_SELECTOR=cpu run -1 sycl-cc --check-run "$SAMPLES/saxpy"
    has "[device-selector-invalid]" BACKEND:DEVICE
    OCL_ICD_VENDORS=$PWD/none run -1 sycl-cc --check-run "$SAMPLES/saxpy"
    has "fix: unset OCL_ICD_VENDORS"
    OCL_ICD_VENDORS=$PWD/none ONEAPI_DEVICE_SELECTOR=cuda:gpu run -1 sycl-cc --check-run "$SAMPLES/saxpy"
    has "[driver-missing]" "variable: OCL_ICD_VENDORS"
}

@test "a driver that crashes is a finding" {
    echo '__attribute__((constructor)) void f(void) { __builtin_trap(); }' | cc -x c - -shared -o libbad.so
    mkdir vendors && echo "$PWD/libbad.so" >vendors/bad.icd
    OCL_ICD_VENDORS=$PWD/vendors run -1 sycl-cc --check-run "$SAMPLES/saxpy"
    has "[driver-broken]" crash
}

@test "a device file that the user may not open is named" {
    need_program unshare setpriv
    unshare -m true || missing "a mount namespace"
    cp -rL "$BUILD/bin" "$BUILD/share" . && cp -r "$BUILD/libexec" . && copy_runtime rt && cp "$SAMPLES/lost" . && mkdir none
    # shellcheck disable=SC2016 # The inner shell expands this.
    LD_LIBRARY_PATH=$PWD/rt OCL_ICD_VENDORS=$PWD/none ONEAPI_DEVICE_SELECTOR=cuda:gpu run -1 unshare -m sh -c '
        mount -t tmpfs none /dev && mknod -m 666 /dev/null c 1 3 && mkdir /dev/dri && install -m 0 /dev/null /dev/dri/renderD128 &&
        setpriv --bounding-set=-dac_override bin/sycl-cc --check-run lost'
    has "[device-not-permitted]" /dev/dri/renderD128
}

@test "a device without an image, and files with no SYCL" {
    run -1 sycl-cc --check-run "$SAMPLES/for-pvc"
    has "spir64_gen (pvc)" "no image for 1 of 1 kernels" "[no-image-for-device]" "fix: add portable to the profile"
    run -1 sycl-cc --check-run "$BASH" "$EXAMPLES/tiny.cpp" "$SAMPLES/jit.o" "$TMPDIR"
    has "[run-unchecked]" "has no SYCL in it" "is not an object" "must be linked"
}

@test "each extension of an environment finds the runtime by its own path, or by the interpreter's" {
    local folder='my env' packages='my env/lib/python3/site-packages'
    copy_runtime "$folder/lib" && mkdir -p "$packages"/{one,two} "$folder/bin"
    SYCL_CC_RPATH=off sycl-c++ -shared "$SAMPLES/jit.o" -o "$packages/one/_ext.so"
    echo 'int main(void) {}' >python.c && cc python.c -o "$folder/bin/python3"
    run -1 sycl-cc --check-run "$folder"
    has "[sycl-runtime-not-found]" _ext.so
    # shellcheck disable=SC2016 # The loader expands it.
    cc python.c -o "$folder/bin/python3" -Wl,--disable-new-dtags,-rpath,'$ORIGIN/../lib'
    run -0 sycl-cc --check-run "$folder"
    has "kernels:  1 in $PWD/$packages/one/_ext.so" "can run every kernel"
    # A package that has been imported has loaded its libraries for the next.
    cc python.c -o "$folder/bin/python3" && rm "$packages/one/_ext.so"
    sycl-c++ -shared "$SAMPLES/jit.o" -Wl,-soname,libone.so -o "$packages/one/libone.so"
    cc -shared -x c /dev/null -x none -Wl,--no-as-needed "$packages/one/libone.so" -o "$packages/two/_ext.so"
    run -0 sycl-cc --check-run "$folder"
}

@test "the kernels of a needed library count" {
    SYCL_CC_PROFILE=pvc sycl-c++ -fPIC -shared "$SAMPLES/jit.cpp" -o libgpu.so
    calling_main jit && sycl-c++ calls_jit.o -L. -lgpu "-Wl,-rpath,$PWD" -o app
    run -1 sycl-cc --check-run app
    has "[no-image-for-device]" "in:     $PWD/libgpu.so"
}

@test "every older runtime builds the images" {
    need_variable TEST_OLDER_COMPILERS
    local compiler
    for compiler in ${TEST_OLDER_COMPILERS//:/ }; do
        SYCL_CC_COMPILER=$compiler sycl-c++ "$SAMPLES/jit.cpp" -shared -fPIC -o libold.so
        run -0 sycl-cc --check-run libold.so
        has "can run every kernel"
    done
}

@test "driver-does-not-load: a driver is named with the loader's reason, even beside one that works" {
    mkdir vendors deps && echo 'void part(void) {}' | cc -x c - -shared -o deps/libpart.so
    echo 'void part(void); void f(void) { part(); }' | cc -x c - -x none -shared -fPIC -Ldeps -lpart -o libdriver.so \
        -Wl,--no-as-needed "$LIB/intel-ocl-cpu/libintelocl.so" "-Wl,-rpath,$LIB/intel-ocl-cpu"
    echo "$PWD/libdriver.so" >vendors/a.icd
    export OCL_ICD_VENDORS=$PWD/vendors
    run -1 sycl-cc --check-run "$SAMPLES/saxpy"
    has "[driver-does-not-load]" "libpart.so, which libdriver.so needs, is not found" "fix: install libpart.so"
    LD_LIBRARY_PATH=$PWD/deps sycl-cc --check-run "$SAMPLES/saxpy"
    echo "$LIB/intel-ocl-cpu/libintelocl.so" >vendors/b.icd
    run -0 sycl-cc --check-run "$SAMPLES/saxpy"
    has "warning: the driver $PWD/libdriver.so does not load"
}

@test "library-too-old: a driver gets the program's copy of a library, not the one on its own path" {
    mkdir vendors old new
    echo 'void part(void) {}' >part.c
    echo 'PART_1 { *; };' >old.map && echo 'PART_2 { *; };' >new.map
    local age
    for age in old new; do cc part.c -shared "-Wl,-soname,libpart.so,--version-script,$age.map" -o $age/libpart.so; done
    echo 'void part(void); void f(void) { part(); }' | cc -x c - -x none -shared -fPIC -Lnew -lpart -o libdriver.so \
        -Wl,--no-as-needed,--disable-new-dtags "$LIB/intel-ocl-cpu/libintelocl.so" "-Wl,-rpath,$PWD/new:$LIB/intel-ocl-cpu"
    echo "$PWD/libdriver.so" >vendors/a.icd
    sycl-c++ -shared "$SAMPLES/jit.o" -Wl,--no-as-needed -Lold -lpart -o libuser.so
    OCL_ICD_VENDORS=$PWD/vendors LD_LIBRARY_PATH=$PWD/old run -1 sycl-cc --check-run libuser.so
    has "[library-too-old]" "old/libpart.so: version \`PART_2' not found"
    OCL_ICD_VENDORS=$PWD/vendors LD_LIBRARY_PATH=$PWD/new sycl-cc --check-run libuser.so
}

@test "an undefined device function, a damaged image and an unfit kernel are found by building" {
    printf '%s\n' "$LAUNCH" '__attribute__((sycl_device)) int gone(int);' \
        'class k; void f(int *p) { launch<k>([=] { *p = gone(*p); }); }' >gone.cpp
    icpx -fsycl -fPIC -shared gone.cpp "-Wl,-rpath,$LIB" -o libgone.so
    run -1 sycl-cc --check-run libgone.so
    has "building an image for opencl:cpu" gone "kernel:"
    LC_ALL=C sed 's/\x03\x02\x23\x07\x00/\x03\x02\x23\x08\x00/' "$SAMPLES/saxpy" >damaged && chmod +x damaged
    run -1 sycl-cc --check-run damaged
    has "[image-refused]"
    printf '%s\n' "$LAUNCH" 'class k; int main(int n, char **) { int *p = &n;
        launch<k>([=] [[sycl::reqd_sub_group_size(128)]] { *p = 1; }); }' >wide.cpp
    sycl-c++ -w wide.cpp -o wide
    run -1 sycl-cc --check-run wide
    has "[kernel-unfit-for-device]"
}

@test "a build that hangs is no pass, and a large program is sampled" {
    cat >slow.c <<'END'
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdlib.h>
#include <unistd.h>
void *clCreateProgramWithIL(void *context, void *code, size_t size, void *error)
{
    static int count;
    while (++count > atoi(getenv("BUILDS")))
        pause();
    void *(*next)(void *, void *, size_t, void *) = dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), __func__);
    return next(context, code, size, error);
}
END
    cc -shared -fPIC slow.c "-Wl,-rpath,$LIB" -o slow.so
    echo "$LAUNCH" >many.cpp
    local i
    for i in {1..20}; do echo "void f$i(int *p) { launch<class k$i>([=] { *p = $i; }); }"; done >>many.cpp
    sycl-c++ -fsycl-device-code-split=per_kernel -fPIC -shared many.cpp -o libmany.so
    BUILDS=0 LD_PRELOAD=$PWD/slow.so run -1 sycl-cc --check-run libmany.so --limit 8
    has "[image-takes-too-long]"
    BUILDS=17 LD_PRELOAD=$PWD/slow.so run -0 sycl-cc --check-run libmany.so --limit 20
    has "A sample of 17 of its 20 images"
    run -2 sycl-cc --check-run libmany.so --limit soon
}

@test "a program that cannot be executed, or lacks a symbol, does not pass" {
    install -m 644 "$SAMPLES/saxpy" saxpy
    run -1 sycl-cc --check-run saxpy
    has "[not-executable]"
    echo 'void part(void) {}' | cc -x c - -shared -o libpart.so
    echo 'void part(void); int main(void) { part(); }' | cc -x c - -L. -lpart "-Wl,-rpath,$PWD" -o app
    cc -x c /dev/null -shared -o libpart.so
    run -1 sycl-cc --check-run app
    has "[symbol-not-found]" part
    echo libpart.so.1 >libpart.so
    run -1 sycl-cc --check-run app
    has "[library-damaged]" libpart.so
}

@test "where no image can be tried, the table knows related GPUs, and JIT is not promised" {
    mkdir rt && cat >runtime.c <<'END'
#include <stdlib.h>
void __sycl_register_lib(void) {}
void __sycl_unregister_lib(void) {}
int urLoaderInit(void) { return 0; }
int urGetAdapterProcAddrTable(void) { return 0; }
static int one(int *count) { return count && !(*count = 1); }
int urAdapterGet(int most, void *all, int *count) { return one(count); }
int urPlatformGet(void *of, int most, void *all, int *count) { return one(count); }
int urDeviceGetSelected(void *of, int type, int most, void *all, int *count) { return one(count); }
int urPlatformGetInfo(void *of, int what, long size, int *value) { *value = 1; return 0; }
int urDeviceGetInfo(void *of, int what, long size, int *value)
{
    *value = what == 0 ? 3 : what == 113 ? 12 << 22 | atoi(getenv("RELEASE")) << 14 : 'A';
    return 0;
}
END
    cc -shared -fPIC runtime.c -Wl,-soname,libsycl.so.8 -o rt/libsycl.so.8
    SYCL_CC_PROFILE=acm-g10 sycl-c++ -fPIC -shared "$SAMPLES/jit.cpp" -o libarc.so
    export LD_LIBRARY_PATH=$PWD/rt
    RELEASE=56 run -0 sycl-cc --check-run libarc.so
    has "none was tried"
    lacks "will start"
    RELEASE=60 run -1 sycl-cc --check-run libarc.so
    has "[no-image-for-device]" "fix: add pvc to the profile"
    RELEASE=60 run -1 sycl-cc --check-run "$SAMPLES/libjit.so"
    has "[run-unchecked]"
}

@test "it agrees with the program in a few generated installations" {
    need_variable TEST_OLDER_COMPILERS
    run -0 "$ROOT/tests/generators/broken-runs.sh" 1 16
    has "16 agree"
}

# No GPU is at hand, so gpu-image-shadowed itself is not provoked.
@test "a profile's oldest NVIDIA image comes last, which is the one that the runtime launches" {
    need_variable CUDA_PATH
    SYCL_CC_PROFILE=sm_80,sm_90 sycl-c++ -fPIC -shared "$SAMPLES/jit.cpp" -o libgpu.so
    sycl-cc --inspect libgpu.so | grep 'sm_90, sm_80'
}
