#!/usr/bin/env bats
# Which sources get -fsycl although their command does not have it.

load ../lib/common
load ../lib/kernels

setup() {
    isolate
    need_program icpx g++ opencl-aot
    export SYCL_CC_PROFILE=portable
}

# is_plain OPTION...: a.cpp gets the object of the compiler without -fsycl.
is_plain() {
    sycl-c++ -c a.cpp -o ours.o "$@"
    icpx -c a.cpp -o bare.o "$@"
    cmp ours.o bare.o
}

is_sycl() {
    run -0 sycl-c++ --sycl-cc-dry-run -c a.cpp "$@"
    has " -fsycl "
}

@test "plain C++ gets the compiler's own object, in its own dialect" {
    printf '#include <vector>\n#include <cmath>\n// SYCL_EXTERNAL\ntypeof(1) f() { return sizeof "SYCL_EXTERNAL"; }\n' >a.cpp
    is_plain -O2
    is_plain -std=gnu++14
    sycl-c++ -x c++ -c - -o ours.o < <(cat a.cpp)
    icpx -x c++ -c - -o bare.o <a.cpp
    cmp ours.o bare.o
}

@test "a plain library needs no libsycl, and g++ links plain objects" {
    echo 'int f() { return 0; }' >a.cpp
    echo 'int f(); int main() { return f(); }' >main.cpp
    sycl-c++ -fPIC -c a.cpp main.cpp
    sycl-c++ -shared a.o -o liba.so
    run -0 readelf -d liba.so
    lacks libsycl
    g++ a.o main.o -o app && ./app
}

@test "any use or test of SYCL's headers, macros and attributes makes a source SYCL" {
    local text
    mkdir system
    echo '#ifdef SYCL_LANGUAGE_VERSION
    #endif' >system/library.h
    for text in '#include <sycl/sycl.hpp>' '#include <CL/sycl.hpp>' '#include <library.h>' \
        $'#if defined __SYCL_DEVICE_ONLY__\n#endif' $'#if 0\n#elif SYCL_LANGUAGE_VERSION\n#endif' \
        $'#if __has_include(<sycl/sycl.hpp>)\nint has_sycl;\n#endif' \
        $'#define JOIN(a, b) a##b\n#if JOIN(SYCL_LANGUAGE, _VERSION)\n#endif' \
        '__attribute__((sycl_device)) int f();' 'SYCL_EXTERNAL int f();' "$LAUNCH"; do
        echo "$text" | tee a.cpp
        is_sycl -isystem system
    done
    echo 'int a;' >a.cpp
    is_sycl -include system/library.h
    is_sycl -DVERSION=SYCL_LANGUAGE_VERSION
    is_plain
}

@test "so it does on stdin, by any name" {
    busy_program >busy.cpp
    local name
    for name in - /dev/stdin; do
        sycl-c++ -x c++ -c $name -o file.o <busy.cpp
        busy_program | sycl-c++ -x c++ -c $name -o pipe.o
        sycl-cc --inspect file.o pipe.o --require portable
    done
}

@test "a plain source on stdin is not lost in a link with SYCL objects" {
    kernel_object part ''
    echo 'extern "C" int from_stdin() { return 0; }' |
        sycl-c++ --sycl-cc-profile=jit -shared -fPIC part.o -x c++ - -o libpart.so
    nm -D libpart.so | grep -w from_stdin
}

@test "in one command with both kinds, each source gets its own" {
    echo 'typeof(1) plain() { return 0; }' >a.cpp
    busy_program >busy.cpp
    sycl-c++ a.cpp busy.cpp -o app
    sycl-cc --inspect app --require portable
    sycl-c++ -c a.cpp busy.cpp
    icpx -c a.cpp -o bare.o
    cmp a.o bare.o
    sycl-cc --inspect busy.o --require portable
}

@test "a profile's macros reach plain and SYCL sources alike" {
    printf 'extends: [jit]\ncompile-flags: [-DWIDTH=8, -fsycl-id-queries-fit-in-int]\n' >wide.yaml
    echo 'static_assert(WIDTH == 8);' >a.cpp
    run -0 sycl-c++ --sycl-cc-profile=wide.yaml -Werror -c a.cpp --sycl-cc-verbose
    has "a.cpp is plain C++"
}

@test "under CMake, plain and SYCL sources share a dialect, and a plain precompiled header" {
    need_program cmake ninja
    printf '%s\n' 'cmake_minimum_required(VERSION 3.22)' 'project(p CXX)' 'add_executable(app a.cpp busy.cpp)' \
        'target_precompile_headers(app PRIVATE common.h)' >CMakeLists.txt
    echo 'typedef typeof(1) number;' >common.h
    echo 'number plain;' >a.cpp
    { echo 'number beside_kernel;' && busy_program; } >busy.cpp
    CXX=sycl-c++ cmake -G Ninja -B build
    ninja -C build
    sycl-cc --inspect build/app --require portable
}

@test "CMake builds C++20 modules beside SYCL when it calls the compiler Clang" {
    need_program ninja
    need_variable TEST_NEW_CMAKE
    printf '%s\n' 'cmake_minimum_required(VERSION 3.28)' 'project(p CXX)' 'set(CMAKE_CXX_STANDARD 20)' \
        'add_executable(app main.cpp busy.cpp body.cpp)' \
        'target_sources(app PRIVATE FILE_SET CXX_MODULES FILES sum.cppm part.cppm)' >CMakeLists.txt
    printf 'module;\n#include "two.h"\nexport module my.sum;\nexport import :part;\nexport int two();\n' >sum.cppm
    printf 'export module my.sum:part;\nexport inline int one() { return 1; }\n' >part.cppm
    printf 'module my.sum;\nint two() { return 2; }\n' >body.cpp
    printf 'import my.sum;\nconst char *text = R"(\nimport absent;\n)";\nint main() { return one() + two() - 3; }\n' >main.cpp
    touch two.h
    busy_program | sed 's/int main/int launches/' >busy.cpp
    run -0 env CXX=sycl-c++ CXXFLAGS='-U__INTEL_LLVM_COMPILER -U__INTEL_CLANG_COMPILER' \
        "$TEST_NEW_CMAKE" -G Ninja -B build
    has "identification is Clang"
    ninja -C build
    build/app
    sycl-cc --inspect build/app --require portable
    run -0 ninja -C build
    has "no work to do"
    touch two.h
    run -0 ninja -C build -n
    has "Scanning $PWD/sum.cppm"
}
