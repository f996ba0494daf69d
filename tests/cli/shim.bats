#!/usr/bin/env bats
# Which driver runs, and with which arguments.
# shellcheck disable=SC2030,SC2031,SC2016 # each test has its own environment; $ is meant literally

load ../lib/common
load ../lib/fake

setup() { isolate_with_fakes; }

called() {
    [ "$(cat "$CALLS")" = "$1" ] || { cat "$CALLS" && false; }
    rm "$CALLS"
}

@test "with no profile a compile gains only -fsycl" {
    sycl-c++ -O2 -c a.cpp --unknown-option -o a.o
    called "icpx [-fsycl] [-O2] [-c] [a.cpp] [--unknown-option] [-o] [a.o]"
    sycl-cc -c a.cpp
    called "icpx [-fsycl] [-c] [a.cpp]"
    sycl-c++ -c -fsycl a.cpp
    called "icpx [-c] [-fsycl] [a.cpp]"
}

@test "C and assembler never get -fsycl" {
    export SYCL_CC_PROFILE=pvc
    for file in a.c a.s a.S; do
        sycl-cc -c $file
        called "icx [-c] [$file]"
        sycl-c++ -c $file
        called "icx [-c] [$file]"
    done
    sycl-cc -fsycl -fsycl-targets=spir64 -std=c11 -c a.c
    called "icx [-std=c11] [-c] [a.c]"
    sycl-cc a.c -o a
    called "icx [a.c] [-o] [a]"
}

@test "-x beats the suffix, and values of options are not inputs" {
    sycl-cc -x c++ -c a.cu
    called "icpx [-fsycl] [-x] [c++] [-c] [a.cu]"
    sycl-cc -xc -c a.cpp
    called "icx [-xc] [-c] [a.cpp]"
    sycl-cc -include x.cpp -MT y.cpp -xHost -c a.c
    called "icx [-include] [x.cpp] [-MT] [y.cpp] [-xHost] [-c] [a.c]"
    sycl-cc -mllvm -fno-sycl -Xclang -E -c a.cpp
    called "icpx [-fsycl] [-mllvm] [-fno-sycl] [-Xclang] [-E] [-c] [a.cpp]"
}

@test "a command with both languages compiles its C apart" {
    sycl-cc -std=c11 -std=c++20 -c a.c b.cpp
    called "icx [-Qunused-arguments] [-std=c11] [-c] [a.c]
icpx [-fsycl] [-std=c++20] [-c] [b.cpp]"
}

@test "-fno-sycl and when-asked inject nothing" {
    export SYCL_CC_PROFILE=pvc
    sycl-c++ -fno-sycl -c a.cpp
    called "icpx [-fno-sycl] [-c] [a.cpp]"
    SYCL_CC_SYCL=when-asked sycl-c++ -c a.cpp
    called "icpx [-c] [a.cpp]"
    SYCL_CC_SYCL=when-asked sycl-c++ -fsycl -c a.cpp
    called "icpx [-fsycl-targets=spir64_gen] [-fsycl] [-c] [a.cpp]"
}

@test "probes reach the compiler as they are" {
    export SYCL_CC_PROFILE=pvc
    for probe in -v -dumpmachine -print-search-dirs -print-file-name=libm.a -Wl,-v; do
        sycl-c++ $probe
        called "icpx [$probe]"
    done
    [ "$(sycl-cc --version)" = "$(icx --version)" ]
    run -0 sycl-c++ --help
    called "icpx [--help]"
    has --doctor
}

@test "the compiler's output and status survive" {
    FAKE_STATUS=3 FAKE_SAYS="a.cpp:1:1: error: expected ';'" run -3 sycl-c++ -c a.cpp
    [ "$output" = "a.cpp:1:1: error: expected ';'" ]
}

@test "the rpath comes last, on final links only, and has an off switch" {
    sycl-c++ a.o -Wl,-rpath,/mine
    called "icpx [-fsycl] [a.o] [-Wl,-rpath,/mine] [-Wl,-rpath,$FAKE/lib]"
    sycl-c++ -fsycl-link a.o -o dev.o
    called "icpx [-fsycl] [-fsycl-link] [a.o] [-o] [dev.o]"
    SYCL_CC_RPATH=off sycl-c++ a.o
    called "icpx [-fsycl] [a.o]"
}

@test "response files nest, and read the same however they were saved" {
    need_program iconv
    printf '%s\n' "-c 'a b.cpp'" @inner >outer
    printf '%s\n' '-fsycl-targets=nvptx' '-DX="é $y"' >plain
    shows -c 'a b.cpp' -fsycl-targets=nvptx '-DX=é $y'
    expected=$output
    has "'a b.cpp'" "'-DX=é \$y'" -fsycl-targets=nvptx64-nvidia-cuda
    cp plain inner
    shows @outer
    [ "$output" = "$expected" ]
    { printf '\xef\xbb\xbf' && sed 's/$/\r/' plain; } >inner
    shows @outer
    [ "$output" = "$expected" ]
    for order in LE BE; do
        { printf '\xef\xbb\xbf' && cat plain; } | iconv -f UTF-8 -t UTF-16$order >inner
        shows @outer
        [ "$output" = "$expected" ]
    done
    echo '-DFACE=😀' | iconv -f UTF-8 -t UTF-16 >wide
    shows @wide -c a.cpp
    has -DFACE=😀
    printf '\xd8\x00\x00A' >>inner
    run -1 sycl-c++ @outer
    has '@inner: its UTF-16 is damaged' response-file-invalid
}

@test "a response file that includes itself or nests too deep is refused" {
    echo @self >self
    run -1 sycl-c++ @self
    has "@self: this response file includes itself" response-file-invalid
    for i in $(seq 70); do echo "@r$((i + 1))" >"r$i"; done
    run -1 sycl-c++ @r1
    has "more than 64 deep"
}

@test "a printed command can be pasted back" {
    shows -c "it's, \$a \"b\" ü.cpp"
    sh -c "$output"
    called "icpx [-fsycl] [-c] [it's, \$a \"b\" ü.cpp]"
}

@test "the launcher form runs the named compiler" {
    fake_oneapi "$PWD/other"
    run -0 sycl-cc --sycl-cc-dry-run other/bin/icx -c a.cpp
    [ "$output" = "$PWD/other/bin/icx -fsycl -c a.cpp" ]
    sycl-cc sycl-c++ -c a.cpp
    called "icpx [-fsycl] [-c] [a.cpp]"
    fake_driver "$PWD/g++" 'g++ 12.2.0\nCopyright (C) 2022 Free Software Foundation, Inc.'
    sycl-cc ./g++ -c a.cpp
    called "g++ [-c] [a.cpp]"
    run -1 sycl-cc ./g++ -fsycl -c a.cpp
    has "is not a SYCL compiler"
}

@test "the compiler is found without setvars.sh" {
    mv "$FAKE" moved
    fake_oneapi "$PWD/intel/compiler/2025.1" 2025.1.0
    fake_oneapi "$PWD/intel/compiler/2025.10" 2025.10.0
    ONEAPI_ROOT=$PWD/intel shows -c a.cpp
    has /2025.10/bin/icpx
    CMPLR_ROOT=$PWD/intel/compiler/2025.1 shows -c a.cpp
    has /2025.1/bin/icpx
}

@test "open-source DPC++ is found under each of its names, with its C driver" {
    for pair in clang++:clang clang++-dpcpp:clang-dpcpp dpclang++:dpclang; do
        fake_open "$PWD/${pair#*:}" "${pair%:*}" "${pair#*:}"
        PATH=$PWD/${pair#*:}/bin:$PATH sycl-cc -c a.cpp
        PATH=$PWD/${pair#*:}/bin:$PATH sycl-cc -c a.c
        called "${pair%:*} [-fsycl] [-c] [a.cpp]
${pair#*:} [-c] [a.c]"
    done
}

@test "a clang with a plain banner counts only if it can build SYCL" {
    fake_driver "$PWD/stock/clang++" 'Debian clang version 20.1.2' ' "clang" "-cc1" "-fsycl-is-device"'
    fake_driver "$PWD/sycl/clang++" 'clang version 19.0.0git' ' "clang" "-cc1" "-fsycl-int-header=a.h"'
    PATH=$PWD/stock:$PWD/sycl:$PATH shows -c a.cpp
    has "$PWD/sycl/clang++"
    SYCL_CC_COMPILER=stock/clang++ run -1 sycl-c++ -c a.cpp
    has "is not a SYCL compiler" "Debian clang version 20.1.2"
}

@test "with no compiler it says where to get one" {
    ! compgen -G '/opt/intel/oneapi/compiler/*' >/dev/null || skip "oneAPI is in its usual place"
    rm -r "$FAKE"
    run -1 sycl-c++ -c a.cpp
    has "no SYCL compiler was found" no-compiler "fix:" oneAPI
}

@test "it never runs itself, through a link or a wrapper" {
    mkdir link && ln -s "$BUILD/bin/sycl-cc" link/icpx
    program wrap/icpx <<<'exec sycl-c++ "$@"'
    PATH=$PWD/link:$PWD/wrap:$PATH icpx -c a.cpp
    called "icpx [-fsycl] [-c] [a.cpp]"
    for dir in link wrap; do
        SYCL_CC_COMPILER=$dir/icpx run -1 sycl-c++ -c a.cpp
        has compiler-loop
    done
}

@test "a search passes over a folder that anyone can write to" {
    fake_oneapi "$PWD/open"
    chmod 777 open/bin
    PATH=$PWD/open/bin:$PATH shows -c a.cpp
    has "$FAKE/bin/icpx"
}

@test "icpx's own options are translated for open-source DPC++, or explained" {
    shows -c a.cpp -qopenmp
    has -qopenmp
    fake_open "$PWD/open"
    export SYCL_CC_COMPILER=$PWD/open/bin/clang++
    shows -c a.cpp -fhonor-nan-compares -fp-model precise -qopenmp -xHost
    has "a.cpp -fhonor-nans -ffp-model=precise -fopenmp -march=native"
    run -1 sycl-c++ -c a.cpp -qmkl
    has icpx-only-flag -lmkl_sycl
    SYCL_CC_REPAIR=off run -1 sycl-c++ -c a.cpp -qopenmp
    has icpx-only-flag -fopenmp
}

@test "it works with closed streams, no HOME and no temp folder" {
    sycl-c++ -c a.cpp <&- >&- 2>&-
    called "icpx [-fsycl] [-c] [a.cpp]"
    env -u HOME -u XDG_CACHE_HOME -u XDG_CONFIG_HOME sycl-c++ -c a.cpp
    called "icpx [-fsycl] [-c] [a.cpp]"
    TMPDIR=/nonexistent sycl-c++ -c a.cpp
    called "icpx [-fsycl] [-c] [a.cpp]"
    TMPDIR=/nonexistent XDG_CACHE_HOME=$PWD/empty XDG_RUNTIME_DIR=$PWD/empty sycl-c++ -c a.cpp
    called "icpx [-fsycl] [-c] [a.cpp]"
    TMPDIR=/nonexistent run -1 sycl-cc a.c b.cpp
    has temp-folder-unusable
    run -1 sh -c 'sycl-cc --list-targets >/dev/full'
    has "No space left"
}

@test "the launcher setting runs only compiles that are not SYCL" {
    program "$FAKE/bin/keeper" <<<'exec "$@"'
    touch b.c
    export SYCL_CC_LAUNCHER=keeper
    run -0 sycl-cc --sycl-cc-dry-run -c b.c
    [ "$output" = "$FAKE/bin/keeper $FAKE/bin/icx -c b.c" ]
    shows -fsycl -c a.cpp
    lacks keeper
    shows a.o
    lacks keeper
    SYCL_CC_LAUNCHER=nocache run -1 sycl-cc -c b.c
    has launcher-missing
}

@test "--make-prefix makes aliases, and keeps out of other folders" {
    sycl-cc --make-prefix "my prefix"
    sycl-cc --make-prefix "my prefix"
    [ -f "my prefix/lib/libsycl.so" ]
    PATH="$PWD/my prefix/bin:$PATH" clang++ -c a.cpp
    called "icpx [-fsycl] [-c] [a.cpp]"
    PATH="$PWD/my prefix/bin:$PATH" sycl-cc -c a.c
    called "icx [-c] [a.c]"
    run -1 sycl-cc --make-prefix "$FAKE"
    has prefix-unusable
}

@test "an input with a compiler's name is not launched" {
    for file in ./libclang.so.18 ./gcc_test.c; do
        program $file <<<'exit 9'
        sycl-cc $file
        called "icx [$file]"
    done
}

@test "SYCL options in a project's shared flags do not break its C links" {
    sycl-cc -fsycl-targets=spir64 -fsycl-device-code-split=per_kernel a.o
    called "icx [a.o]"
}

@test "icpx's processor names and -V do not hide a SYCL source" {
    for option in -xsapphirerapids "-x CORE-AVX2" -V; do
        # shellcheck disable=SC2086
        shows $option a.cpp -c
        [ "$output" = "$FAKE/bin/icpx -fsycl $option a.cpp -c" ]
    done
}

@test "a header alone is precompiled, not linked" {
    sycl-c++ -x c-header h.h -o h.gch
    called "icx [-x] [c-header] [h.h] [-o] [h.gch]"
}

@test "OpenMP offload in C keeps its -Xs" {
    sycl-cc -fopenmp-targets=spir64_gen -Xs "-device pvc" a.c
    called "icx [-fopenmp-targets=spir64_gen] [-Xs] [-device pvc] [a.c]"
}

@test "libtool's -nostdlib link of libsycl gets the rpath" {
    sycl-c++ -shared -nostdlib a.o -lsycl
    called "icpx [-fsycl] [-shared] [-nostdlib] [a.o] [-lsycl] [-Wl,-rpath,$FAKE/lib]"
}
