#!/usr/bin/env bats
# The cache of passes. Every compile runs under `verify`, so a stale hit fails by itself.
# shellcheck disable=SC2016,SC2030,SC2031,SC2154 # Each test has its own environment; bats sets $stderr.

load ../lib/common
load ../lib/kernels
load ../lib/compile-cache

setup() { isolate_with_source; }

@test "every compiler's passes hit, and miss after an edit" {
    need_variable TEST_OLDER_COMPILERS
    local compiler
    for compiler in $(all_compilers); do
        export SYCL_CC_COMPILER=$compiler SYCL_CC_PROFILE=portable
        echo '#define VALUE 1' >late/value.h
        compile -MD -g
        hits -MD -g
        echo '#define VALUE 2' >late/value.h
        misses header -MD -g
    done
}

@test "a hit gives the object, the depfile and the warnings of a miss, in colour where that is" {
    echo 'int g() {}' >>a.cpp
    local command='sycl-c++ -fsycl -Ilate -MD -MP -c a.cpp'
    $command 2>plain && mv a.o first.o && mv a.d first.d
    TERM=xterm script -qec "$command" /dev/null >coloured
    grep -q $'\033.*Wreturn-type' coloured
    rm "$SYCL_CC_JOURNAL"
    $command 2>&1 | cmp - plain
    TERM=xterm script -qec "$command" /dev/null | cmp - coloured
    passes_are 'all(.served == "hit")'
    cmp a.o first.o
    cmp a.d first.d
}

@test "a touch hits, and an edit that keeps size and time misses" {
    misses new
    touch a.cpp late/value.h
    hits
    cp -p late/value.h before
    echo '#define VALUE 2' >late/value.h && touch -r before late/value.h
    misses header
    cp before late/value.h
    hits
}

@test "a write through a mapping that stays open misses, in a small file and in a large one" {
    need_program python3
    local size
    for size in 100 2000000; do
        { echo '#define VALUE 0' && head -c $size /dev/zero | tr '\0' ' '; } >late/value.h
        coproc python3 -uc 'import mmap, sys
text = mmap.mmap((file := open("late/value.h", "r+b")).fileno(), 0)
for line in sys.stdin: text[14] = ord(line[0]); print()'
        echo 1 >&"${COPROC[1]}" && read -ru "${COPROC[0]}"
        # Only the times of a file that has been left alone could be trusted.
        sleep 4
        compile && hits
        echo 2 >&"${COPROC[1]}" && read -ru "${COPROC[0]}"
        misses header
        kill "$COPROC_PID" && wait "$COPROC_PID" || true
    done
}

@test "a header that newly shadows another, or that __has_include seeks, misses" {
    printf '%s\n' '#define SOUGHT <new.h>' '#if __has_include(SOUGHT)' 'int found = 1;' '#endif' >>a.cpp
    misses new
    echo '#define VALUE 2' >early/value.h
    misses new-file
    touch late/new.h
    misses new-file
    rm late/new.h early/value.h
    hits
}

@test "a system folder that becomes another name of an -I folder misses" {
    mkdir system && echo '#define VALUE 2' >early/value.h
    misses new -isystem system
    rmdir system && ln -s early system
    compile -isystem system
    passes_are 'all(.served != "hit")'
}

@test "a moved link, CPATH and an embedded file each count" {
    mkdir one two && rm -r late && ln -s one late
    echo 'inline constexpr char data[] = {
#embed "data"
};
#define VALUE data[0]' | tee one/value.h >two/value.h
    echo 1 >one/data && echo 2 >two/data
    misses new
    ln -sfn two late
    misses moved-file
    echo 3 >two/data
    misses header
    rm late
    CPATH=one misses option
    CPATH=two misses option
}

@test "a plug-in and a list that an option names count" {
    local version
    for version in 1 2; do
        cc -shared -fPIC -xc - -o plugin.so <<<"int version = $version;"
        compile "-fplugin=$PWD/plugin.so"
        passes_are 'all(.served != "hit")'
        hits "-fplugin=$PWD/plugin.so"
    done
    for version in '*' none; do
        echo "fun:$version" >list
        compile -Xarch_host -fprofile-instr-generate -fprofile-list=list
        passes_are 'any(.kind == "host-pass" and .served != "hit")'
    done
}

@test "the recorder gets on with a plug-in that waits for its thread" {
    cc -shared -fPIC -pthread -xc - -o plugin.so <<'END'
#include <pthread.h>
#include <unistd.h>
static void *work(void *none) { return (void)!write(2, "", 0), (void)access("a.cpp", R_OK), none; }
__attribute__((constructor)) static void start(void) {
    pthread_t thread;
    pthread_create(&thread, 0, work, 0);
    pthread_join(thread, 0);
}
END
    timeout 60 sycl-c++ -fsycl -Ilate -c a.cpp "-fplugin=$PWD/plugin.so"
}

@test "a pragma that shows the compiler's insides is not stored" {
    echo '#pragma clang __debug sloc_usage' >>a.cpp
    is_not_stored cache-unseen
}

@test "a static program that a plug-in starts is noticed, however it is started" {
    local call
    cc -static -xc - -o static <<<'int main(int count, char **words) { return count != 8 || *words[7] != 55; }'
    for call in 'execl("./static", WORDS)' 'execlp("./static", WORDS)' 'execle("./static", WORDS, environ)'; do
        cc -shared -fPIC -xc - -o plugin.so <<END
#include <sys/wait.h>
#include <unistd.h>
#define WORDS "0", "1", "2", "3", "4", "5", "6", "7", NULL
extern char **environ;
__attribute__((constructor)) static void start(void) {
    int status;
    if (!fork()) _exit($call);
    if (wait(&status) < 0 || status) _exit(9);
}
END
        is_not_stored 'did not load our library' "-fplugin=$PWD/plugin.so"
    done
}

@test "a pass that has folded a function of the maths library serves only its kind of processor" {
    need_variable TEST_OLDER_COMPILERS
    local compiler machine
    other_processor "$PWD/newer" 's/^(stepping.*)/\10/; s/^flags.*/& ibrs_newer/'
    other_processor "$PWD/older" 's/ (avx2|fma)\b//g'
    other_processor "$PWD/rival" 's/^(vendor_id.*)/\1Rival/'
    other_processor "$PWD/wider" 's/^flags.*/& unheard/'
    host_pass_on() {
        rm -f "$SYCL_CC_JOURNAL" && "$1" sycl-c++ -fsycl -Ilate -O2 -fp-model=precise -c a.cpp "${@:2}" &&
            jq -r 'select(.kind == "host-pass").served' "$SYCL_CC_JOURNAL"
    }
    printf '%s\n' '#ifndef __SYCL_DEVICE_ONLY__' 'double folded() { return FUNCTION(0.7); }' '#endif' >>a.cpp
    for compiler in $(all_compilers); do
        export SYCL_CC_COMPILER=$compiler SYCL_CC_PCH=off
        host_pass_on env -DFUNCTION=__builtin_ceil && host_pass_on env -DFUNCTION=__builtin_log
        [ "$(host_pass_on ./newer -DFUNCTION=__builtin_log)" = hit ]
        for machine in ./older ./rival ./wider; do
            [ "$(host_pass_on $machine -DFUNCTION=__builtin_ceil)" = hit ]
            [ "$(host_pass_on $machine -DFUNCTION=__builtin_log)" = ran ]
        done
    done
}

@test "a host pass that hashes the name of its temporary source is not stored" {
    need_variable TEST_OLDER_COMPILERS
    echo 'static int g(int a) { return a; } int (*h)(int) = g;' >>a.cpp
    SYCL_CC_COMPILER=${TEST_OLDER_COMPILERS##*:} is_not_stored 'may hash' -fprofile-generate
}

@test "profile data counts" {
    local samples
    for samples in 10 90000; do
        printf '_Z1fPi:%d:1\n 1: %d\n' "$samples" "$samples" >samples
        compile -fprofile-sample-use=samples
        passes_are 'any(.kind == "host-pass" and .served != "hit")'
    done
    hits -fprofile-sample-use=samples
}

@test "a pass that asks for the time is not stored, whatever it pastes to ask" {
    echo '#define PASTE(a, b) a##b
const char *built = PASTE(__TI, ME__);' >>a.cpp
    is_not_stored cache-time
    sed -i 's/ME__/MESTAMP__/' a.cpp
    is_not_stored cache-time
}

@test "a pragma that compares the times of files is seen however it is spelled, and its word is not" {
    need_variable TEST_OLDER_COMPILERS
    local compiler pragma
    export SYCL_CC_PROFILE=portable
    cp a.cpp original
    for compiler in $(all_compilers); do
        export SYCL_CC_COMPILER=$compiler
        for pragma in $'#pragma clang /* int */ depen\\\ndency <value.h>' "$PASTED_PRAGMA"; do
            { cat original && echo "$pragma"; } >a.cpp
            touch -d 2001-01-01 late/value.h
            compile
            lacks older
            touch -d tomorrow late/value.h
            compile
            has "is older than dependency"
        done
        { cat original && echo 'int g(int GCC, int dependency) { return dependency + dependency; }'; } >a.cpp
        compile -g
        hits -g
    done
}

@test "a pass whose header changes while it runs is not stored" {
    # As the pass ends, this library edits the header behind the back of the C library.
    cc -shared -fPIC -D_GNU_SOURCE -xc - -o edit.so <<'END'
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>
__attribute__((destructor)) static void edit(void) {
    long fd;
    if (strcmp(program_invocation_short_name, "clang")) return;
    __asm__ volatile("syscall" : "=a"(fd) : "a"(SYS_open), "D"("late/value.h"), "S"(O_WRONLY) : "rcx", "r11");
    write(fd, "#define VALUE 2", 15);
}
END
    SYCL_CC_PCH=off LD_PRELOAD=$PWD/edit.so ASAN_OPTIONS=verify_asan_link_order=0 \
        sycl-c++ -fsycl -Ilate -c a.cpp
    passes_are 'any(tostring | contains("cache-changed"))'
}

@test "side outputs are restored" {
    local options
    for options in '-g -gsplit-dwarf:a.dwo' '-Xarch_host -ftest-coverage:a.gcno' -fstack-usage:a.su; do
        # shellcheck disable=SC2086 # The options are words.
        compile ${options%:*}
        mv "${options#*:}" first
        # shellcheck disable=SC2086
        SYCL_CC_VERIFY=off sycl-c++ -fsycl -Iearly -Ilate -c a.cpp ${options%:*}
        cmp first "${options#*:}"
    done
}

@test "one more target runs only its own pass, and the host's" {
    need_variable CUDA_PATH
    SYCL_CC_PROFILE=jit,pvc compile
    SYCL_CC_PROFILE=jit,pvc,sm_90 compile
    passes_are 'map(select(.kind == "device-pass" and .served == "ran") | .target) == ["nvptx64"]'
}

@test "the time report says what changed, and the statistics count compiles apart" {
    local command=(sycl-c++ -fsycl -Ilate -c a.cpp)
    "${command[@]}"
    echo '#define VALUE 2' >late/value.h
    "${command[@]}"
    "${command[@]}" -DOTHER
    "${command[@]}" -DOTHER
    run -0 sycl-cc --time-report "$SYCL_CC_JOURNAL"
    has 'Why the cache missed' late/value.h -DOTHER
    sycl-cc --time-report "$SYCL_CC_JOURNAL" --json | jq -e '.misses | length >= 3 and all(.wall_us > 0)'
    sycl-cc --cache-stats --json | jq -e '.compiles == {hits: 2, misses: 6}'
}

@test "a failed pass is not stored, and a damaged store only costs time" {
    echo '#error no' >late/value.h
    run -1 sycl-c++ -fsycl -Ilate -c a.cpp
    echo '#define VALUE 1' >late/value.h
    compile
    local file
    for file in "$XDG_CACHE_HOME"/sycl-cc/v2/?/?/*; do
        [ "$file" -nt late/value.h ] || continue
        truncate -s -3 "$file"
        compile
    done
    hits
}

@test "kill -9 at any moment leaves a cache that gives the right object" {
    local delay
    for delay in 02 04 06 08 10 13 16 20; do
        echo "#define VALUE 1$delay" >late/value.h
        timeout -s KILL "0.$delay" sycl-c++ -fsycl -Iearly -Ilate -c a.cpp || true
        compile
    done
    hits
}

@test "a configure check is not told that the cache is unusable" {
    export SYCL_CC_CACHE_DIR=/dev/null/cache
    compile -o conftest.o
    [ -z "$output" ]
    compile
    has '[cache-unusable]'
}

@test "generated edits never meet a stale hit" {
    run -0 "$ROOT/tests/generators/edits.sh" 1 40
    [[ $output =~ steps:\ ([0-9]+)\ passes\ hit ]]
    ((BASH_REMATCH[1] >= 20))
}

@test "a target region of OpenMP is named after its file's inode" {
    echo 'void g(int *p) {
#pragma omp target map(p[:1])
    *p = 2; }' >>a.cpp
    local options
    for options in -fopenmp '-fopenmp -g -gz' '-fopenmp -Rpass=inline' '-fiopenmp -fopenmp-targets=spir64'; do
        # shellcheck disable=SC2086 # The options are words.
        compile $options && cp a.cpp new && mv new a.cpp && compile $options
    done
}

@test "an output's name that the bundler cannot write fails, whatever the cache holds" {
    compile -o plain.o
    mkdir 50%
    run -1 icpx -fsycl -Ilate -c a.cpp -o 50%/a.o
    run -1 sycl-c++ -fsycl -Iearly -Ilate -c a.cpp -o 50%/a.o
}

@test "an object that the bundler has left empty or cut short fails the compile, and is not stored" {
    local size
    for size in 0 100; do
        cc -shared -fPIC -D_GNU_SOURCE -xc - -o full.so <<END
#include <errno.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>
__attribute__((destructor)) static void spoil(void) {
    long result;
    if (!strcmp(program_invocation_short_name, "clang-offload-bundler"))
        __asm__ volatile("syscall" : "=a"(result) : "a"(SYS_truncate), "D"("a.o"), "S"(${size}L) : "rcx", "r11");
}
END
        ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=$PWD/full.so run -1 sycl-c++ -fsycl -Ilate -c a.cpp
        has '[image-cut-short]'
        [ ! -e a.o ]
    done
}
