#!/usr/bin/env bats
# What a build folder keeps, and what a second build does.
# shellcheck disable=SC2030,SC2031 # Each test has its own environment.

load ../lib/advice
load ../lib/common
load ../lib/kernels

setup() {
    isolate
    need_program icpx cmake ninja make ocloc opencl-aot
    export CXX=sycl-c++
    mkdir project
    printf '%s\n' 'cmake_minimum_required(VERSION 3.22)' 'project(p CXX)' \
        'add_library(part STATIC part.cpp)' 'add_executable(app main.cpp)' \
        'target_link_libraries(app part)' >project/CMakeLists.txt
    busy_program | sed 's/busy/part_kernel/g; s/int main/void part/' >project/part.cpp
    busy_program | sed 's/int main() {/void part(); & part();/' >project/main.cpp
}

# Builds, and then the program has exactly these targets.
gives() {
    "${CMAKE:-cmake}" --build build
    run -0 sh -c "sycl-cc --inspect build/app --json | jq -r '[.files[].targets[].target] | sort | join(\",\")'"
    [ "$output" = "$1" ]
}

@test "a profile that was set while configuring holds, until it is changed or forgotten" {
    SYCL_CC_PROFILE=portable cmake -G Ninja -S project -B build
    gives spir64,spir64_x86_64
    run -0 env -C build sycl-cc --show-config
    has portable build/.sycl-cc/settings.yaml
    sed -i 's/portable/jit,pvc/' build/.sycl-cc/settings.yaml
    gives spir64,spir64_gen
    rm build/.sycl-cc/settings.yaml
    gives spir64
}

@test "settings-changed: a new file or variable stops the build, and the next build is whole" {
    local generator
    for generator in Ninja 'Unix Makefiles'; do
        rm -rf build project/.sycl-cc.yaml
        cmake -G "$generator" -S project -B build
        gives spir64
        echo 'profile: portable' >project/.sycl-cc.yaml && rm build/app
        run ! cmake --build build
        first_finding_is settings-changed
        says "run the build again"
        gives spir64,spir64_x86_64

        touch project/main.cpp
        run ! env SYCL_CC_PROFILE=jit,pvc cmake --build build
        first_finding_is settings-changed
        gives spir64,spir64_gen
    done
}

@test "no plain object, shared library or nested folder keeps old settings, even with -k" {
    echo 'compile-flags: [-DWIDTH=1]' >1.yaml && echo 'compile-flags: [-DWIDTH=2]' >2.yaml
    sed -i 's,STATIC part.cpp,SHARED sub/a.cpp sub/b.cpp,' project/CMakeLists.txt
    mkdir project/sub
    echo 'int a() { return WIDTH; }' >project/sub/a.cpp
    echo 'int b() { return WIDTH; }' >project/sub/b.cpp
    echo 'int a(), b(); int main() { return 100 * WIDTH + 10 * a() + b(); }' >project/main.cpp
    SYCL_CC_PROFILE=1.yaml cmake -G Ninja -S project -B build
    ninja -C build
    run -111 build/app
    touch project/main.cpp project/sub/a.cpp
    run ! env SYCL_CC_PROFILE=2.yaml ninja -C build -k 0
    run -111 build/app
    ninja -C build
    run -222 build/app

    echo "profile: $PWD/2.yaml" >project/.sycl-cc.yaml && rm build/.sycl-cc/settings.yaml
    ninja -C build
    echo "profile: $PWD/1.yaml" >project/sub/.sycl-cc.yaml && touch project/sub/a.cpp
    run ! ninja -C build
    ninja -C build
    run -211 build/app
    run -0 ninja -C build
    has "no work to do"
}

@test "after a clean, and for a typed command, a changed variable stops nothing" {
    need_program ccache
    cmake -G Ninja -S project -B build
    gives spir64
    SYCL_CC_PROFILE=cpu env -C build ccache sycl-c++ -c ../project/main.cpp -o "$PWD/try.o"
    [ ! -e build/.sycl-cc/settings.yaml ]
    ninja -C build clean
    SYCL_CC_PROFILE=portable gives spir64,spir64_x86_64
}

@test "an external project inherits the folder's profile" {
    mkdir project/inner && mv project/part.cpp project/inner
    sed '/app/d' project/CMakeLists.txt >project/inner/CMakeLists.txt
    # shellcheck disable=SC2016 # CMake expands these.
    printf '%s\n' 'cmake_minimum_required(VERSION 3.22)' 'project(p CXX)' 'include(ExternalProject)' \
        'ExternalProject_Add(inner SOURCE_DIR ${CMAKE_SOURCE_DIR}/inner BINARY_DIR inner INSTALL_COMMAND "")' \
        'add_executable(app main.cpp)' 'add_dependencies(app inner)' \
        'target_link_libraries(app ${CMAKE_BINARY_DIR}/inner/libpart.a)' >project/CMakeLists.txt
    SYCL_CC_PROFILE=portable cmake -S project -B build
    gives spir64,spir64_x86_64
    sycl-cc --inspect build/app --require portable
}

@test "a build may run under a lock on its folder" {
    cmake -G Ninja -S project -B build
    timeout 60 flock build ninja -C build
    [ -s build/.sycl-cc/state ]
}

@test "unity sources and the link find the project's file" {
    printf 'extends: [portable]\nlink-flags: ["-Wl,--defsym=from_profile=1"]\n' >project/own.yaml
    echo 'profile: own.yaml' >project/.sycl-cc.yaml
    cmake -G Ninja -S project -B build -DCMAKE_UNITY_BUILD=ON
    gives spir64,spir64_x86_64
    nm build/app | grep from_profile
}

@test "Meson's folder keeps its profile too" {
    need_program meson
    echo "project('p', 'cpp')
    executable('app', 'main.cpp', 'part.cpp')" >project/meson.build
    SYCL_CC_PROFILE=jit,pvc meson setup build project
    ninja -C build
    sycl-cc --inspect build/app --require jit,pvc
}

@test "a second build does nothing, with an old and a new CMake and linker" {
    need_variable TEST_NEW_CMAKE TEST_NEW_LD
    mkdir new && ln -s "$TEST_NEW_LD" new/ld
    local CMAKE
    for CMAKE in cmake "$TEST_NEW_CMAKE"; do
        rm -rf build
        SYCL_CC_PROFILE=portable LDFLAGS=-B$PWD/new PATH=$PWD/new:$PATH "$CMAKE" -G Ninja -S project -B build
        gives spir64,spir64_x86_64
        run -0 ninja -C build -d explain
        has "no work to do"
    done
    grep -q -e --dependency-file build/build.ninja
}

@test "depfiles survive a copied project and an odd folder name" {
    mkdir one && echo 'profile: jit' >one/.sycl-cc.yaml && cp project/main.cpp one
    printf 'main.o: main.cpp\n\tsycl-c++ -MMD -MP -c main.cpp\n-include main.d\n' >one/Makefile
    make -C one
    cp -a one 'run-12:30' && cd run-12:30
    echo 'profile: portable' >.sycl-cc.yaml && touch -d '1 minute ago' main.o
    touch -d '2 minutes ago' main.cpp ../one/.sycl-cc.yaml
    make
    sycl-cc --inspect main.o --require portable
    make -q
}

@test "find_package(IntelSYCL) works with only CC and CXX" {
    sed -i '2s/.*/project(p C CXX)\nfind_package(IntelSYCL REQUIRED)/' project/CMakeLists.txt
    echo 'add_sycl_to_target(TARGET app SOURCES main.cpp)' >>project/CMakeLists.txt
    CC=sycl-cc SYCL_CC_PROFILE=portable cmake -G Ninja -S project -B build
    cmake build
    gives spir64,spir64_x86_64
}
