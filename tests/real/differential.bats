#!/usr/bin/env bats
# sycl-cc against the bare compiler: generated command lines, and a very long one.

load ../lib/common

setup() {
    isolate
    need_program icpx icx
}

# Writes `list`, which names 20,000 copies of $1 in more bytes than one command line can hold.
many_objects() {
    local folder i
    folder=$(printf 'a-long-folder-name-%.0s' {1..7})
    mkdir copies
    tee copies/{1..500}.o <"$1" >/dev/null
    for i in {1..40}; do
        ln -s copies "$folder$i"
        printf '%s\n' "$folder$i"/*.o
    done >list
    ulimit -s 8192
    (($(wc -c <list) > $(getconf ARG_MAX)))
}

@test "60 generated command lines give the compiler's own plan and status" {
    need_program ocloc
    need_variable CUDA_PATH HIP_DEVICE_LIB_PATH
    run -0 env TEST_BUILD="$BUILD" "$ROOT/tests/differential/compare.sh" 1 60
    has "60 command lines compared, 0 different"
    lacks "; 0 had stand-ins" "; 0 ran as a graph"
}

@test "20,000 C objects link, past ARG_MAX" {
    echo 'extern int count; __attribute__((constructor)) static void add(void) { count++; }' >add.c
    echo 'int count; int main(void) { return count != 20000; }' >main.c
    sycl-cc -c add.c main.c
    many_objects add.o
    sycl-cc main.o @list -o program
    ./program
}

# The real compiler would start the bundler several times for each object.
@test "a SYCL link hands 20,000 objects and their targets to the compiler, past ARG_MAX" {
    icpx -fsycl -fsycl-targets=spir64_x86_64 -c "$EXAMPLES/tiny.cpp"
    many_objects tiny.o
    mkdir fake
    cat >fake/icpx <<'END'
#!/bin/sh
case " $* " in
*" --version "*) echo 'Intel(R) oneAPI DPC++/C++ Compiler 2025.3.2 (2025.3.2.20260112)' ;;
*" -### "*) exit 1 ;;
*) for word; do case $word in @*) xargs -a "${word#@}" printf '%s\n' ;; *) echo "$word" ;; esac; done >words ;;
esac
END
    chmod +x fake/icpx
    ln -s "$(command -v opencl-aot)" fake/
    SYCL_CC_COMPILER=$PWD/fake/icpx sycl-c++ @list -o program
    grep -qx -- -fsycl-targets=spir64_x86_64 words
    grep '\.o$' words | cmp - list
}
