#!/usr/bin/env bats
# Commands that projects and distributions really send, and ways in which a profile can go unused.

load ../lib/common

setup() {
    isolate
    need_program icpx
    echo 'int x;' >a.cpp
    echo 'int main() {}' >main.cpp
}

# hardened COMPILE_FLAGS LINK_FLAGS: five targets build, and the host code has its protection.
hardened() {
    need_program ocloc opencl-aot readelf
    need_variable CUDA_PATH HIP_DEVICE_LIB_PATH
    local compile link
    read -ra compile <<<"$1"
    read -ra link <<<"$2"
    { cat "$EXAMPLES/tiny.cpp" && echo 'extern "C" void use(char *); void f() { char b[64]; use(b); }'; } >k.cpp
    echo 'void use(char *b) {}' >use.c
    export SYCL_CC_PROFILE=jit,cpu,pvc,sm_80,gfx90a
    sycl-cc "${compile[@]}" -c k.cpp use.c
    sycl-c++ "${compile[@]}" "${link[@]}" k.o use.o
    sycl-cc --inspect a.out --require "$SYCL_CC_PROFILE"
    ./a.out
    run -0 readelf -Wsd a.out
    has __stack_chk_fail
    [[ $1 == *-flto* ]] || readelf -n k.o | grep SHSTK
}

DEBIAN="-g -O2 -ffile-prefix-map=/build=. -fstack-protector-strong -fstack-clash-protection -Wformat \
-Werror=format-security -fcf-protection -Wdate-time"
FRAMES="-fno-omit-frame-pointer -mno-omit-leaf-frame-pointer"

@test "Debian's build flags work for five targets" {
    hardened "$DEBIAN -D_FORTIFY_SOURCE=2" "-Wl,-z,relro"
}

@test "Ubuntu's build flags work for five targets" {
    hardened "$DEBIAN $FRAMES -flto=auto -ffat-lto-objects -D_FORTIFY_SOURCE=3" \
        "-Wl,-Bsymbolic-functions -Wl,-z,relro"
}

@test "Fedora's build flags for Clang work for five targets" {
    echo -fPIE >hardened.cfg
    hardened "-O2 -flto=thin -fexceptions -g -grecord-gcc-switches -pipe -Wall -Werror=format-security \
-Wp,-U_FORTIFY_SOURCE,-D_FORTIFY_SOURCE=3 -Wp,-D_GLIBCXX_ASSERTIONS --config=$PWD/hardened.cfg \
-fstack-protector-strong -m64 -march=x86-64 -mtune=generic -fasynchronous-unwind-tables \
-fstack-clash-protection -fcf-protection $FRAMES" "-Wl,-z,relro -Wl,--as-needed -Wl,-z,now -Wl,--build-id=sha1"
}

@test "a configure check that names targets on its compile only still links under a profile" {
    need_program ocloc opencl-aot
    export SYCL_CC_PROFILE=portable,pvc
    sycl-c++ -fsycl -fno-sycl-rdc -fsycl-targets=spir64 -c main.cpp
    sycl-c++ -fsycl -fno-sycl-rdc main.o
}

@test "a link says once that its own targets beat the profile, and a compile says nothing" {
    run -0 env SYCL_CC_PROFILE=pvc sycl-c++ -fsycl-targets=spir64 -c main.cpp
    [ -z "$output" ]
    run -0 env SYCL_CC_PROFILE=pvc sycl-c++ -fsycl-targets=spir64 main.o
    has override-targets
    [ "$(grep -c '\[profile-not-used\]' <<<"$output")" = 1 ]
}

@test "a project's file counts out of tree, through its objects, which hold no path" {
    need_program ocloc
    mkdir project build
    cp "$EXAMPLES/tiny.cpp" project/
    echo 'profile: jit,pvc' >project/.sycl-cc.yaml
    cd build
    sycl-c++ -c ../project/tiny.cpp
    run -0 readelf -p .sycl_cc.targets tiny.o
    has pvc
    lacks project
    sycl-c++ tiny.o
    sycl-cc --inspect a.out --require jit,pvc
}

@test "a project's file that was found through a source names no program" {
    mkdir project && mv a.cpp project/
    printf '#!/bin/sh\ntouch "%s/ran"\n' "$PWD" >project/tool && chmod +x project/tool
    local key
    for key in compiler launcher; do
        echo "$key: ./tool" >project/.sycl-cc.yaml
        run -0 sycl-c++ -c project/a.cpp
        has "'$key' is not used"
        [ ! -e ran ]
    done
}

@test "a misspelt variable gets the nearest name" {
    run -0 env SYCL_CC_PROFLE=pvc sycl-c++ -c a.cpp
    has "[variable-misspelt]" SYCL_CC_PROFILE
}

@test "targets in a file that a --config file names beat the profile" {
    mkdir conf && echo @inner >conf/my.cfg && echo -fsycl-targets=spir64_x86_64 >conf/inner
    SYCL_CC_PROFILE=jit sycl-c++ --config=conf/my.cfg -c "$EXAMPLES/tiny.cpp"
    sycl-cc --inspect tiny.o --require cpu
}

@test "each way to ask for a depfile lists the profile and a device-only header" {
    printf '#ifdef __SYCL_DEVICE_ONLY__\n#include "device.h"\n#endif\n' >k.cpp && : >device.h
    echo 'compile-flags: [-DP=1]' >own.yaml
    local options
    for options in '-MM k.cpp -MF k.d' '-c k.cpp main.cpp -MMD' '-S k.cpp -MMD' 'k.cpp main.cpp -MMD' \
        '-c k.cpp -Wp,-MMD,k.d,-MP' '-c k.cpp --write-user-dependencies' '-c k.cpp -MD --sycl-cc-graph=off'; do
        rm -f k.d
        # shellcheck disable=SC2086 # The options are words.
        SYCL_CC_PROFILE=./own.yaml sycl-c++ $options >/dev/null
        run -0 cat k.d
        has own.yaml device.h
    done
}

@test "a launcher gets only what is not SYCL, and a depfile is whole on a miss and on a hit" {
    need_program ccache
    printf '#ifdef __SYCL_DEVICE_ONLY__\n#include "device.h"\n#endif\nint x;\n' >a.cpp && : >device.h
    printf '#!/bin/sh\ntouch "%s/prefixed"\nexec "$@"\n' "$PWD" >prefix && chmod +x prefix
    export CCACHE_DIR=$PWD/ccache SYCL_CC_LAUNCHER=ccache
    ccache --set-config "prefix_command=$PWD/prefix"
    for _ in miss hit; do
        rm -f a.d && sycl-c++ -MMD -c a.cpp
        grep device.h a.d
    done
    [ ! -e prefixed ]
    sycl-c++ -c main.cpp
    [ -e prefixed ]
}

@test "a depfile that cannot be made whole says so" {
    run -0 sycl-c++ --sycl-cc-graph=off -fsycl-host-compiler=g++ -MD -c a.cpp
    has "[depfile-incomplete]" a.d
}

@test "a launcher gets a command that is too long for argv" {
    need_program ccache
    { printf -- -DBIG= && head -c 140000 /dev/zero | tr '\0' 1; } >big.rsp
    CCACHE_DIR=$PWD/ccache SYCL_CC_LAUNCHER=ccache sycl-c++ -c main.cpp @big.rsp
    [ -s main.o ]
}

@test "stdin reaches the passes and the linker, with a byte order mark too" {
    echo 'int wanted() { return 5; }' | sycl-c++ -fPIC -x c++ -c /dev/stdin -o a.o
    echo '{ global: *wanted*; local: *; };' | sycl-c++ -shared a.o -o a.so -Wl,--version-script=/dev/stdin
    nm -D a.so | grep wanted
    printf '\xef\xbb\xbfint x;\n' | sycl-c++ -x c++ -fsyntax-only -
    sycl-c++ -E -dM - </dev/null | grep SYCL_LANGUAGE_VERSION
    run -1 sycl-c++ --sycl-cc-repair=off -fsycl -x c++ -c - <main.cpp
    has "[source-on-stdin]"
}

@test "a failed compile removes only its own output, and planning leaves no file" {
    echo 'int x = nope;' >bad.cpp && echo keep >bad.o
    run -1 sycl-c++ -S -c bad.cpp
    run -1 sycl-c++ -fsycl-device-only -c bad.cpp
    [ -e bad.o ]
    mkdir footers && sycl-c++ -c a.cpp -fsycl-footer-path=footers
    [ -z "$(ls footers)" ]
}

@test "an object with only calls into libsycl gets that library" {
    echo 'namespace sycl { inline namespace _V1 { struct platform { platform(); void *a, *b; }; } }
        int main() { sycl::platform p; }' | icpx -x c++ -c - -o host.o
    sycl-cc host.o
}

@test "devices are read as the compiler and the tool read them" {
    need_program ocloc
    need_variable CUDA_PATH HIP_DEVICE_LIB_PATH
    sycl-c++ -fsycl-targets=intel_gpu_20_1_4 "$EXAMPLES/tiny.cpp"
    sycl-cc --inspect a.out --require bmg-g21
    sycl-c++ -fsycl-targets=spir64_gen -Xs '-device nosuch' -Xs '-device tgllp' "$EXAMPLES/tiny.cpp"
    sycl-cc --inspect a.out --require tgllp
    SYCL_CC_PROFILE=sm_90 sycl-c++ -fsycl-targets=nvptx64 "$EXAMPLES/tiny.cpp"
    sycl-cc --inspect a.out --require sm_90
    mkdir empty && sycl-c++ -fsycl-targets=amd_gpu_gfx90a "--rocm-path=$PWD/empty" -c "$EXAMPLES/tiny.cpp"
    sycl-cc --inspect tiny.o --require gfx90a
    __INTEL_PRE_CFLAGS=-fsycl-targets=pvc sycl-c++ -c "$EXAMPLES/tiny.cpp"
    sycl-cc --inspect tiny.o --require pvc
}

@test "it ends with SIGCHLD blocked" {
    timeout -k 5 60 env --block-signal=CHLD sycl-c++ -c a.cpp
}

@test "a compiler newer than any we know builds with its own defaults and paths" {
    need_variable CUDA_PATH
    mkdir bin
    cat >bin/icpx <<END
#!/bin/sh
case " \$* " in *" --version "*) "$(command -v icpx)" "\$@" | sed 's/2025\.[0-9]/2031.4/g'; exit ;; esac
exec "$(command -v icpx)" "\$@"
END
    chmod 755 bin/icpx
    SYCL_CC_COMPILER=$PWD/bin/icpx SYCL_CC_PROFILE=sm_80,sm_90 sycl-c++ "$EXAMPLES/tiny.cpp"
    sycl-cc --inspect a.out --require sm_80,sm_90
}

@test "a bundled library in C++11 builds, and SYCL in C++11 is told what it needs" {
    printf '#include <cmath>\ndouble root(double x) { return std::sqrt(x); }\n' >old.cpp
    SYCL_CC_PROFILE=portable sycl-c++ -std=c++11 -MD -MF old.d -c old.cpp -o old.o
    nm old.o | grep root
    grep cmath old.d
    run ! sycl-c++ -std=gnu++14 -c "$EXAMPLES/saxpy.cpp"
    has "[cxx17-required]"
}
