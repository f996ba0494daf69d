#!/usr/bin/env bats
# The fixture projects of tests/projects, built with the real compiler.
# shellcheck disable=SC2030,SC2031 # Each test has its own environment.

load ../lib/common

setup() {
    isolate
    need_program icpx cmake ninja make
    cp -r "$ROOT/tests/projects" .
    # Shared by the file's tests, so that each tool is probed once.
    export XDG_CACHE_HOME=$BATS_FILE_TMPDIR/cache
    CMAKE=cmake
    TOOLCHAIN=$BUILD/share/sycl-cc/configs/cmake/toolchain.cmake
}

use_sycl_cc() {
    export CC=sycl-cc CXX=sycl-c++
}

use_new_cmake() {
    need_variable TEST_NEW_CMAKE
    CMAKE=$TEST_NEW_CMAKE
}

# configure PROJECT [ARGUMENT...]
configure() {
    "$CMAKE" -S "projects/$1" -B build -G "${GENERATOR:-Ninja}" "${@:2}"
}

build() {
    "$CMAKE" --build build "$@"
}

computes() {
    [ "$("$@")" = "square: 49" ]
}

# holds FILE FAMILY...: FILE has the fixtures' kernel, and device code for just these families.
holds() {
    local file=$1 found
    shift
    run -0 sycl-cc --inspect "$file"
    has Square
    found=$(grep -oE '\b(spir64(_x86_64|_gen)?|nvptx64|amdgcn)\b' <<<"$output" | sort -u)
    [ "$found" = "$(printf '%s\n' "$@" | sort)" ] || {
        printf 'expected just: %s\nin: %s\n' "$*" "$output" >&2
        return 1
    }
}

mixed_works_for() {
    computes build/c_static
    computes build/cxx_shared
    holds build/c_static "$@"
    holds build/libsquare_shared.so "$@"
}

@test "CMake, Ninja: kernels run from a shared library, and from an archive linked by C" {
    use_sycl_cc
    run -0 configure mixed -DCMAKE_CXX_FLAGS=-DON_DEVICE
    has "The CXX compiler identification is IntelLLVM"
    build
    mixed_works_for spir64
    run -0 build
    has "no work to do"
}

@test "CMake, Makefiles: CXX=sycl-cc, with a profile" {
    export CC=sycl-cc CXX=sycl-cc SYCL_CC_PROFILE=portable
    GENERATOR="Unix Makefiles" configure mixed
    build
    mixed_works_for spir64 spir64_x86_64
}

@test "current CMake, Ninja: the toolchain file, and a change of its profile" {
    use_new_cmake
    configure mixed --toolchain "$TOOLCHAIN" -DSYCL_CC_PROFILE=jit
    build
    mixed_works_for spir64

    configure mixed -DSYCL_CC_PROFILE=cpu
    run -0 build
    has square.cpp.o
    lacks main.c.o
    mixed_works_for spir64_x86_64
}

@test "current CMake, Makefiles: the launcher form" {
    use_new_cmake
    export CC=icx CXX=icpx SYCL_CC_PROFILE=portable
    export CMAKE_{C,CXX}_{COMPILER,LINKER}_LAUNCHER=sycl-cc
    GENERATOR="Unix Makefiles" configure mixed
    build
    mixed_works_for spir64 spir64_x86_64
}

editing_the_profile_rebuilds() {
    use_sycl_cc
    export SYCL_CC_PROFILE=$PWD/site.yaml
    echo "targets: [spir64]" >site.yaml
    configure mixed
    build
    echo "targets: [spir64_x86_64]" >site.yaml
    run -0 build
    has square.cpp.o
    lacks main.c.o
    mixed_works_for spir64_x86_64
    run -0 build
    lacks square.cpp.o
}

@test "CMake, Ninja: editing the profile rebuilds the SYCL files and not the C files" {
    editing_the_profile_rebuilds
}

@test "CMake, Makefiles: editing the profile rebuilds the SYCL files and not the C files" {
    GENERATOR="Unix Makefiles" editing_the_profile_rebuilds
}

@test "CMake: under when-asked, host code keeps IPO and precompiled headers" {
    use_sycl_cc
    export SYCL_CC_SYCL=when-asked SYCL_CC_PROFILE=portable
    configure host-features -DCMAKE_BUILD_TYPE=Release
    run -0 build --verbose
    has cmake_pch.hxx.pch
    [[ $output =~ -ipo|-flto ]]
    computes build/program
    holds build/program spir64 spir64_x86_64
}

@test "CMake: find_package(IntelSYCL) works with the toolchain file" {
    configure intel-sycl --toolchain "$TOOLCHAIN" -DSYCL_CC_PROFILE=portable
    build
    computes build/program
    holds build/program spir64 spir64_x86_64
}

@test "CMake: find_package(IntelSYCL) works with the alias prefix" {
    sycl-cc --make-prefix prefix
    export CC=$PWD/prefix/bin/icx CXX=$PWD/prefix/bin/icpx SYCL_CC_PROFILE=cpu
    configure intel-sycl -DCMAKE_PREFIX_PATH="$PWD/prefix"
    build
    computes build/program
    holds build/program spir64_x86_64
}

@test "CMake: sycl_cc_profile gives each target its profile, and refuses what cannot work" {
    need_variable CUDA_PATH HIP_DEVICE_LIB_PATH
    configure per-target --toolchain "$TOOLCHAIN" -DSYCL_CC_PROFILE=jit
    build
    computes build/cpu_program
    holds build/cpu_program spir64_x86_64
    holds build/gpu_program nvptx64 amdgcn

    run -1 configure per-target -DMISMATCH=ON
    has INTERFACE_SYCL_CC_PROFILE for_cpu gpu_program
    run -1 configure per-target -DMISMATCH=OFF -DGPUS=portible
    has "Cannot build gpu_program" portable
}

@test "CMake: find_package(sycl-cc) names CXX when the compiler is another" {
    need_program g++
    CXX=g++ run -1 configure per-target -Dsycl-cc_DIR="${TOOLCHAIN%/*}"
    has CXX=sycl-c++
}

@test "CMake: CC alone is enough with the alias prefix" {
    sycl-cc --make-prefix prefix
    CC=$PWD/prefix/bin/sycl-cc configure mixed
    grep "^CMAKE_CXX_COMPILER:.*=$PWD/prefix/bin/" build/CMakeCache.txt
    build
    mixed_works_for spir64
}

@test "CMake: with CC alone and no prefix, g++'s refusal is explained by naming CXX" {
    need_program g++
    CC=sycl-cc configure quda
    run ! build
    has -fsycl
    run -1 sycl-cc --explain-log - <<<"$output"
    has CXX=sycl-c++
}

@test "clangd finds sycl/sycl.hpp by asking sycl-c++" {
    local clangd
    clangd=$(icpx -print-prog-name=clangd)
    need_program "$clangd"
    printf '#if !__has_include(<sycl/sycl.hpp>)\n#error no SYCL\n#endif\n' >projects/common/main.cpp
    use_sycl_cc
    configure mixed -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
    local check=("$clangd" --compile-commands-dir=build --check=projects/common/main.cpp)
    run -0 "${check[@]}" --query-driver="$BUILD/bin/sycl-c++"
    has "0 errors"
}

@test "a build that hard-codes icpx goes through the alias prefix" {
    sycl-cc --make-prefix prefix
    export PATH=$PWD/prefix/bin:$PATH SYCL_CC_PROFILE=cpu
    configure hard-coded
    build
    computes build/program
    holds build/program spir64_x86_64
}

@test "a build that hard-codes DIR/bin/clang++ goes through the alias prefix" {
    sycl-cc --make-prefix prefix
    export SYCL_CC_PROFILE=cpu
    configure hard-coded -DDPCPP_DIR="$PWD/prefix"
    build
    computes build/program
    holds build/program spir64_x86_64
}

@test "RELION's shape: under Open MPI's wrappers, override-targets turns spir64 into NVIDIA or AMD" {
    need_program mpicc mpicxx
    need_variable CUDA_PATH HIP_DEVICE_LIB_PATH
    use_sycl_cc
    export OMPI_CC=sycl-cc OMPI_CXX=sycl-c++ SYCL_CC_SYCL=when-asked SYCL_CC_PROFILE=sm_80
    configure relion
    run -0 build --verbose
    has mpicxx
    holds build/refine spir64

    export SYCL_CC_OVERRIDE_TARGETS=on
    build --clean-first
    holds build/refine nvptx64
    computes build/refine
    run -0 build/about
    has "MPI "

    SYCL_CC_PROFILE=gfx90a build --clean-first
    holds build/refine amdgcn
}

@test "QUDA's shape: .cu files as C++, and spir64_gen with the device from the profile" {
    need_program ocloc
    use_sycl_cc
    export SYCL_CC_SYCL=when-asked SYCL_CC_PROFILE=pvc
    configure quda
    SYCL_CC_VERBOSE=on build >log
    grep '^sycl-cc: command: .* -fhonor-nan-compares .*square\.cu' log
    computes build/program
    holds build/liblattice.so spir64_gen
    has pvc
}

@test "oneMath's shape: libsycl beside the compiler, true probes, and a distribution's build" {
    need_program dpkg-buildflags readelf
    need_variable CUDA_PATH HIP_DEVICE_LIB_PATH
    sycl-cc --make-prefix prefix
    eval "$(DEB_BUILD_MAINT_OPTIONS=hardening=+all dpkg-buildflags --export=sh)"
    # A file, so that not even root can write below it.
    touch no-home
    export HOME=$PWD/no-home SYCL_CC_RPATH=off
    unset XDG_CACHE_HOME XDG_CONFIG_HOME XDG_RUNTIME_DIR

    run -0 configure onemath -DCMAKE_CXX_COMPILER="$PWD/prefix/bin/icpx" -DCMAKE_SKIP_RPATH=ON
    has "BUILDS_SYCL - Success" "BUILDS_NVIDIA - Success" "BUILDS_AMD - Success"
    has "BUILDS_UNKNOWN_AMD - Failed" "BUILDS_UNKNOWN_TARGET - Failed"
    SYCL_CC_PROFILE=portable run -0 build
    [ "$(grep '^sycl-cc:' <<<"$output" | grep -o '\[.*\]$')" = '[cache-unusable]' ]
    holds build/libmath.so spir64 spir64_x86_64
    run -0 readelf --dynamic build/libmath.so
    has libsycl.so BIND_NOW
    lacks RPATH RUNPATH
}

@test "PyTorch's shape: setuptools, a host compiler and a two-step link, with MPI's variables left alone" {
    need_program /usr/bin/python3 g++ ocloc
    use_sycl_cc
    export OMPI_CXX=mine I_MPI_CXX=mine SYCL_LAUNCHER=sycl-cc HOST_CXX=$PWD/host-g++
    printf '#!/bin/sh\nenv >"%s"\nexec g++ "$@"\n' "$PWD/host.env" >host-g++
    chmod +x host-g++
    env | grep MPI | sort >mpi.env

    cd projects/pytorch
    /usr/bin/python3 setup.py build_ext --inplace
    computes /usr/bin/python3 -c 'import ops; print("square:", ops.square(7))'
    holds ops.*.so spir64 spir64_gen
    grep MPI ../../host.env | sort | diff ../../mpi.env -
}

@test "PyTorch's shape: sycl-c++ can be its own host compiler" {
    SYCL_CC_PROFILE=cpu sycl-c++ -fsycl-host-compiler=sycl-c++ -fsycl-host-compiler-options=-std=c++17 \
        projects/common/{main,square}.cpp -o program
    computes ./program
    holds program spir64_x86_64
}

@test "Meson builds C and SYCL with warnings as errors" {
    need_program meson
    use_sycl_cc
    export SYCL_CC_PROFILE=portable
    meson setup build projects/meson
    meson compile -C build
    computes build/program
    holds build/program spir64 spir64_x86_64
}

@test "Make's built-in rules link SYCL with CC, and follow the settings file" {
    use_sycl_cc
    cd projects/make
    echo "profile: jit" >.sycl-cc.yaml
    make
    computes ./main
    holds main spir64
    make --question

    echo "profile: cpu" >.sycl-cc.yaml
    make
    holds main spir64_x86_64
}

@test "--offload-new-driver: a program built for the CPU runs its kernel" {
    use_sycl_cc
    SYCL_CC_PROFILE=cpu make -C projects/make \
        CXXFLAGS="--offload-new-driver -DON_DEVICE" LDFLAGS=--offload-new-driver
    computes projects/make/main
}

@test "--offload-new-driver: a failure of ocloc is explained" {
    need_program ocloc
    run ! sycl-c++ --offload-new-driver -fsycl-targets=spir64_gen -Xsycl-target-backend \
        "-device pvc -no-such-option" projects/common/{main,square}.cpp -o program
    has "sycl-cc: error:" ocloc no-such-option "sycl-cc --explain"
}
