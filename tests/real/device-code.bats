#!/usr/bin/env bats
# The verdict on device functions, libraries, strings, and device code in other formats.

load ../lib/advice
load ../lib/common
load ../lib/kernels

setup() {
    isolate
    need_program icpx ocloc opencl-aot
    busy_program >busy.cpp
    echo '__attribute__((sycl_device)) int helper(int x) { return x - 1; }' >helper.cpp
    echo "$LAUNCH __attribute__((sycl_device)) int helper(int);
        int main(int n, char **) { int *p = &n; launch<class caller>([=] { *p = helper(*p); }); }" >main.cpp
}

for_profile() { sycl-c++ --sycl-cc-profile="$1" "${@:2}"; }

@test "lost-device-function: an input has it only for another target" {
    for_profile cpu -c helper.cpp && for_profile jit -c main.cpp
    fails lost-device-function --sycl-cc-profile=jit main.o helper.o
    has "helper(int)" caller helper.o
    [ ! -e a.out ]
    says "recompile helper.o with the link's targets"
    for_profile jit -c helper.cpp
    run -0 for_profile jit main.o helper.o
    lacks sycl-cc:
}

@test "so it is for Intel GPUs, and when an exception has left the function out" {
    local profile
    for_profile jit -c helper.cpp
    for profile in pvc jit,pvc,bmg-g21; do
        for_profile $profile -c main.cpp
        fails lost-device-function --sycl-cc-profile=$profile main.o helper.o
    done
    echo 'exceptions: [{sources: [helper.cpp], without: [pvc]}]' >.sycl-cc.yaml
    fails lost-device-function --sycl-cc-profile=jit,pvc main.cpp helper.cpp
    says "out of 'exceptions'"
}

@test "a device function that nobody defines is named, with its caller" {
    icpx -c -x c++ - -o host.o <<<'int helper(int x) { return x; }'
    run -0 sycl-c++ main.cpp host.o
    first_finding_is device-function-undefined
    has "helper(int)" caller
    says SYCL_EXTERNAL
}

@test "a shared library that drops its input's kernels is an error" {
    kernel_object part '' -fsycl-targets=spir64_x86_64
    fails lost-kernels --sycl-cc-profile=jit -shared part.o -o libpart.so
    [ ! -e libpart.so ]
}

@test "an object for other targets than the profile's is an error, and a foreign archive a warning" {
    kernel_object part ''
    calling_main part
    fails kernel-lacks-target --sycl-cc-profile=portable calls_part.o part.o
    ar rcs libpart.a part.o
    run -0 for_profile portable calls_part.o libpart.a
    first_finding_is kernel-lacks-target
}

@test "a string is no kernel, even beside a linker script" {
    echo 'extern "C" int puts(const char *); int main() { return puts("_ZTS10vector_add") < 0; }' >text.cpp
    echo 'INPUT(-lm)' >libscript.so
    run -0 sycl-c++ -fsycl text.cpp -L. -lscript
    lacks sycl-cc:
    run -0 sycl-c++ -fsycl --offload-new-driver text.cpp -L. -lscript
    lacks sycl-cc:
    run -0 sycl-c++ -fsycl -flto -fuse-ld=lld text.cpp -L. -lscript
    lacks sycl-cc:
    echo 'INPUT(-lm) PROVIDE(answer = 42);' >libscript.so
    run -0 sycl-c++ -fsycl --offload-new-driver text.cpp -L. -lscript
    lacks sycl-cc:
}

@test "an object that an intricate linker script brings in loses its kernels by name" {
    kernel_object part '' --offload-new-driver
    calling_main part
    mkdir far && mv part.o far
    echo 'SEARCH_DIR("far") INPUT(part.o) PROVIDE(answer = 42);' >libscript.so
    run -1 sycl-c++ -fsycl --offload-new-driver calls_part.o -L. -lscript
    has '[lost-kernels-unseen]' far/part.o
}

@test "new-driver-archive: kernels that only an archive has are lost, until it is linked whole" {
    kernel_object part '' --offload-new-driver
    calling_main part
    ar rcs libpart.a part.o
    run -1 sycl-c++ -fsycl --offload-new-driver calls_part.o libpart.a -o app
    has '[new-driver-archive]' '-Wl,--whole-archive libpart.a -Wl,--no-whole-archive'
    sycl-c++ -fsycl --offload-new-driver calls_part.o -Wl,--whole-archive libpart.a -Wl,--no-whole-archive -o app
    sycl-cc --inspect app --require jit
}

@test "an archive that holds the result of -fsycl-link keeps its kernels" {
    kernel_object part ''
    calling_main part
    icpx -fsycl -fPIC -fsycl-link part.o -o device.o && ar rcs libpart.a part.o device.o
    sycl-c++ calls_part.o libpart.a -o app
    sycl-cc --inspect app --require jit
}

@test "no-kernels: --require follows needed libraries, and fails without any kernel" {
    kernel_object part ''
    calling_main part
    sycl-c++ -shared part.o -o libpart.so
    sycl-c++ calls_part.o -L. -lpart -o app
    run -1 sycl-cc --inspect app --require jit
    first_finding_is no-kernels
    says "name the program or the library that holds the kernels"
    sycl-cc --inspect libpart.so --require jit
    LD_LIBRARY_PATH=$PWD sycl-cc --inspect app --require jit
    run -1 env LD_LIBRARY_PATH="$PWD" sycl-cc --inspect app --require jit,pvc
    has libpart.so pvc
}

@test "--require tells a portable CPU image from a native one" {
    grep -qw avx2 /proc/cpuinfo || missing "a processor with AVX2"
    for_profile portable busy.cpp -o portable && for_profile jit,cpu busy.cpp -o native
    sycl-cc --inspect portable native --require cpu
    sycl-cc --inspect portable --require portable
    run -1 sycl-cc --inspect native --require portable
    has -march=sse4.2
}

@test "compressed images and objects are read" {
    for_profile pvc --offload-compress busy.cpp -o app
    sycl-cc --inspect app --require pvc
    run -1 sycl-cc --inspect app --require bmg-g21
    has "[kernel-lacks-target]"
    for_profile pvc -fno-sycl-rdc --offload-compress -c busy.cpp
    run for_profile bmg-g21 -fno-sycl-rdc --offload-compress busy.o
    first_finding_is kernel-lacks-target
}

@test "version 2 of OffloadBinary is read" {
    need_program python3
    sycl-c++ --offload-new-driver -c busy.cpp
    objcopy --dump-section .llvm.offloading=first busy.o
    # No compiler here writes it. Its header counts entries, and each value has a length.
    python3 - <<'END'
import struct
first = open("first", "rb").read()
kinds, table, count, code, size = struct.unpack_from("<5Q", first, struct.unpack_from("<Q", first, 16)[0])
added = 72 + 24 * count
second = first[:4] + struct.pack("<I8Q", 2, added + len(first), 32, 1, kinds, 72, count, code + added, size)
for key, value in struct.iter_unpack("<2Q", first[table:table + 16 * count]):
    second += struct.pack("<3Q", key + added, value + added, first.index(0, value) - value)
open("second", "wb").write(second + first)
END
    objcopy --update-section .llvm.offloading=second busy.o
    sycl-cc --inspect busy.o --require jit
}

@test "an object for spir64_gen records its devices, for a link without a profile" {
    for_profile pvc,bmg-g21 -c busy.cpp
    sycl-c++ busy.o -o app
    sycl-cc --inspect app --require pvc,bmg-g21
}

@test "a bare backend option reaches ocloc and the JIT image, and the profile stays" {
    for_profile portable,pvc -Xs -ze-intel-greater-than-4GB-buffer-required busy.cpp -o app
    sycl-cc --inspect app --require portable,pvc
    [ "$(grep -aoc -e -ze-intel-greater-than-4GB app)" -ge 2 ]
}

@test "under the new offload driver, a list of devices works in one command" {
    for_profile pvc,bmg-g21 --offload-new-driver busy.cpp -o app
    sycl-cc --inspect app --require pvc,bmg-g21
}
