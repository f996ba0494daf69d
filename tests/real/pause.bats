#!/usr/bin/env bats
# The paused compiler. Every compile runs under `verify`, so a fork that differs fails by itself.
# shellcheck disable=SC2016,SC2030,SC2031,SC2154 # Each test has its own environment; bats sets $output.

load ../lib/common
load ../lib/kernels
load ../lib/compile-cache
load ../lib/servers

setup() {
    isolate_with_source
    export SYCL_CC_JOBS=2
    echo "$LAUNCH" >late/launch.h
    printf '%s\n' '#include <launch.h>' '#include <value.h>' \
        'class k; void f(int *p) { launch<k>([=] { *p = VALUE; }); }' >a.cpp
}

teardown() { sycl-cc --cache-clear >/dev/null; }

edit() { echo "int edit$((++edits));" >>a.cpp; }
paused() { sycl-cc --cache-stats --json | jq -r '.paused[].process'; }
has_ended() { ! grep -qs '^State:\s*[RST]' "/proc/$1/status"; }
all_end() { for process in $1; do await has_ended "$process"; done; }

# Compiles twice, which pauses the passes.
pause() {
    compile "$@" && edit && compile "$@"
    passes_are 'any(.paused)'
}

# After an edit, each pass that is not shared comes from the process that was paused before.
forks() { edit && compile "$@" && passes_are 'all(.served == "shared" or (.served == "forked" and .paused == null))'; }
pauses_anew() { edit && compile "$@" && passes_are 'all(.paused)'; }
# stays_plain REASON OPTION...
stays_plain() { edit && compile "${@:2}" && passes_are "any(.served == \"ran\" and .declined[\"$1\"])"; }

@test "the passes of all five families and the host's are forked, with debug information too" {
    need_variable CUDA_PATH HIP_DEVICE_LIB_PATH
    export SYCL_CC_PROFILE=portable,pvc,sm_80,gfx90a
    pause -MD
    forks -MD
    passes_are 'map(select(.served == "forked" and .cpu_us > 0 and .peak_kib > 10000)) | length == 4'
    grep -q late/value.h a.d
    hits -MD
    sycl-cc --cache-stats | grep 'MiB  the host pass of a.cpp'
    # For AMD, -g means DWARF 5.
    export SYCL_CC_PROFILE=portable,pvc,sm_80
    pause -O2 -g
    forks -O2 -g
}

@test "a program with sycl.hpp runs after its kernel is edited, also under a prefix map and the new driver" {
    local options
    for options in "-g -O2 -ffile-prefix-map=$PWD=." --offload-new-driver; do
        cp "$EXAMPLES/saxpy.cpp" a.cpp
        # shellcheck disable=SC2086 # The options are words.
        SOURCE=$PWD/a.cpp SYCL_CC_PCH=on compile $options
        sed -i 's/: ok/: edited/' a.cpp
        # shellcheck disable=SC2086
        SOURCE=$PWD/a.cpp forks $options
        sycl-c++ a.o "${options%% *}" -o app
        [ "$(ONEAPI_DEVICE_SELECTOR=opencl:cpu ./app)" = 'saxpy: edited' ]
    done
}

@test "a clean build and pch: off pause nothing, and pch: on pauses at once" {
    compile
    edit && rm a.o && compile
    edit && SYCL_CC_PCH=off compile
    [ -z "$(paused)" ]
    edit && rm a.o && SYCL_CC_PCH=on compile
    passes_are 'all(.paused)'
}

@test "a header that changes, appears or is replaced, a variable and the first lines each end the pause" {
    pause
    echo '#define VALUE 2' >late/value.h && pauses_anew
    echo '#define VALUE 3' >early/value.h && pauses_anew
    cp early/value.h new && mv new early/value.h && pauses_anew
    sed -i '1i // first' a.cpp && pauses_anew
    INTEL_SETTING=1 pauses_anew
    # An editor replaces the source, and what follows the first lines may include more.
    echo '#include <later.h>' >>a.cpp && echo 'int later = 1;' >late/later.h
    INTEL_SETTING=1 forks
    echo 'int later = 2;' >late/later.h && cp a.cpp new && mv new a.cpp
    UNRELATED=1 INTEL_SETTING=1 forks
}

@test "a header that __has_include found before the pause can be read by each fork" {
    echo 'int optional = 1;' >late/optional.h
    printf '%s\n' '#if __has_include(<optional.h>)' '#endif' >>late/value.h
    echo '#include <optional.h>' >>a.cpp
    pause
    forks
    forks
}

@test "warnings from before the pause come again, and errors are the compiler's" {
    echo '#warning early' >>late/value.h
    pause
    forks
    has 'early [-W#warnings]'
    cp a.cpp good
    local mistake
    for mistake in 'int bad = "";' 'namespace open {'; do
        { cat good && echo "$mistake"; } >a.cpp
        run -1 icpx -fsycl -Iearly -Ilate -c a.cpp
        local theirs=$output
        SYCL_CC_VERBOSE=on run -1 sycl-c++ -fsycl -Iearly -Ilate -c a.cpp
        [ "$(grep -v '^sycl-cc: ' <<<"$output")" = "$theirs" ]
    done
    has 'a message may point to its end'
    cp good a.cpp && compile && forks
}

@test "what could show the padding or the pause runs plainly" {
    compile && cp a.cpp original
    # With a dynamic initialiser the host's object has no checksums, and so would not show the padding.
    echo 'int g(); int first = g();' >>a.cpp
    SYCL_CC_PCH=on stays_plain pause-test -gdwarf-5
    passes_are 'all(.served == "ran")'
    local line
    for line in 'const char *when = __TIMESTAMP__;' 'void g(int *p) { launch<class a>([=] { asm("" : "+r"(*p)); }); }'; do
        sycl-cc --cache-clear
        { cat original && echo "$line"; } >a.cpp
        SYCL_CC_PCH=on stays_plain pause-result
    done
    { cat original && printf '%s\n' 'char own[] = {' "# /**/ emb\\" 'ed __FILE__' '};'; } >a.cpp
    SYCL_CC_PCH=on stays_plain pause-source
    { cat original && echo '#pragma clang __debug sloc_usage'; } >a.cpp
    sycl-cc --cache-clear
    SYCL_CC_PCH=on stays_plain pause-result
    { cat original && echo "$PASTED_PRAGMA"; } >a.cpp
    sycl-cc --cache-clear
    SYCL_CC_PCH=on stays_plain pause-result
    cp original a.cpp && echo 'const char *day = __DATE__;' >>late/value.h
    sycl-cc --cache-clear
    SYCL_CC_PCH=on stays_plain pause-result
}

@test "an offset that OpenMP puts into a name is noticed" {
    pause -O0 -fopenmp-simd
    forks -O0 -fopenmp-simd
    printf '%s\n' '#define SUM int s = 0' 'int g(int n, int *a) { SUM;' '#pragma omp simd lastprivate(conditional : s)' \
        'for (int i = 0; i < n; i++) if (a[i]) s = i;' 'return s; }' >>a.cpp
    stays_plain pause-result -O0 -fopenmp-simd
}

@test "each older compiler forks only what it gives the same bytes for" {
    need_variable TEST_OLDER_COMPILERS
    local compiler
    for compiler in ${TEST_OLDER_COMPILERS//:/ }; do
        export SYCL_CC_COMPILER=$compiler SYCL_CC_PCH=on
        compile -g && edit && compile -g
        passes_are 'all(.served == "forked" or .declined["pause-test"] or .declined["pause-source"])'
        cat "$SYCL_CC_JOURNAL" >>all
    done
    grep -q '"forked"' all
    grep -q pause-test all
}

@test "the host pass starts early, and is kept only if the header comes out equal" {
    export SYCL_CC_PCH=off
    compile && edit && compile
    passes_are 'any(.kind == "host-pass" and .ahead)'
    echo 'void g(int *p) { launch<class another>([=] { *p = 2; }); }' >>a.cpp
    compile
    passes_are 'all(.ahead == null)'
    edit && SYCL_CC_JOBS=1 compile
    passes_are 'all(.ahead == null)'
}

@test "under NDEBUG a kernel may move, unless the integration header does not see NDEBUG" {
    move() { sed -i "s/^class k;/int above$((++edits));\n&/" a.cpp; }
    pause -DNDEBUG -g -O1
    move && forks -DNDEBUG -g -O1
    passes_are 'any(.ahead) and all(.declined == null)'
    pause
    move && compile
    passes_are 'any(.kind == "host-pass" and .paused)'
    compile -DNDEBUG -UNDEBUG
    stays_plain pause-result -DNDEBUG -UNDEBUG
}

@test "a pause that falls before the headers is not kept" {
    sed -i '1i #define FIRST\n#include <vector>' a.cpp
    compile && edit && compile
    [ -z "$(paused)" ]
    stays_plain pause-result
}

@test "a paused process keeps nothing of the build, and uses no CPU" {
    compile && edit
    printf 'all:\n\t+sycl-c++ -fsycl -Iearly -Ilate -c a.cpp 7>lock\n' >Makefile
    timeout 60 bash -c 'make -j4 2>&1 | cat'
    local process before
    [ "$(paused | wc -l)" = 2 ]
    for process in $(paused); do
        run -1 grep -vE '^(/dev/null|socket:|anon_inode:inotify)' <(readlink "/proc/$process"/fd/*)
        [ "$(ps -o sid= -o tty= -p "$process" | xargs)" = "$process ?" ]
        [ "$(stat -Lc %a "/proc/$process/cwd")" = 700 ]
        before=$(grep ctxt "/proc/$process/status") && sleep 0.2
        [ "$(grep ctxt "/proc/$process/status")" = "$before" ]
    done
}

@test "it ends on --cache-clear, and when the cache or sycl-cc goes" {
    local processes
    pause && processes=$(paused)
    # shellcheck disable=SC2086 # The processes are words.
    kill -STOP $processes && forks && kill -STOP $processes
    sycl-cc --cache-clear && all_end "$processes"
    pause && processes=$(paused)
    XDG_RUNTIME_DIR=$PWD sycl-cc --cache-clear && all_end "$processes"
    pause && processes=$(paused)
    rm -r "$XDG_CACHE_HOME/sycl-cc" && all_end "$processes"
    mkdir -p own/share/sycl-cc && cp -R "$BUILD"/{bin,libexec} own/ && cp -R "$ROOT"/{configs,targets} own/share/sycl-cc/
    PATH=$PWD/own/bin:$PATH pause && processes=$(paused)
    rm own/bin/sycl-cc && all_end "$processes"
    [ -z "$(find "$XDG_RUNTIME_DIR" -name 'paused-*')" ]
}

# preload CODE: makes other.so of the C text.
preload() { cc -shared -fPIC -D_GNU_SOURCE -xc - -o other.so <<<"$1" && export ASAN_OPTIONS=verify_asan_link_order=0; }

@test "it ends after 15 idle minutes" {
    preload '#include <poll.h>
        int poll(struct pollfd *fds, nfds_t count, int ms) {
            return ppoll(fds, count, ms < 0 ? 0 : &(struct timespec){ms == 900000 ? 2 : ms / 1000, ms % 1000 * 1000000}, 0); }'
    LD_PRELOAD=$PWD/other.so SYCL_CC_PCH=on sycl-c++ -fsycl -Ilate -c a.cpp
    passes_are 'all(.paused)'
    all_end "$(paused)"
}

@test "the least recently used ends when they hold a tenth of the memory" {
    SYCL_CC_PCH=on compile
    local first bytes
    first=$(paused) bytes=$(sycl-cc --cache-stats --json | jq '[.paused[].bytes] | add')
    preload "long __sysconf(int); long sysconf(int name) { return name == 85 ? $bytes * 12L / 4096 : __sysconf(name); }"
    cp a.cpp b.cpp
    LD_PRELOAD=$PWD/other.so SYCL_CC_PCH=on SOURCE=b.cpp compile
    all_end "$first"
    [ "$(paused | wc -l)" = 2 ]
}

@test "Ctrl-Z and Ctrl-C reach the forked pass, a killed process costs only time, and another umask has its own" {
    pause -fconstexpr-steps=2000000000
    local processes
    processes=$(paused) && cp a.cpp good
    echo 'constexpr int slow() { int n = 0; while (n < 1000000000) n++; return n; } static_assert(slow());' >>a.cpp
    env --default-signal=INT sycl-c++ -fsycl -Iearly -Ilate -c a.cpp -fconstexpr-steps=2000000000 3>&- &
    await pgrep -P "${processes//$'\n'/,}"
    local clients
    clients=$(pgrep -P $! -f internal-resume | xargs)
    # shellcheck disable=SC2086 # The processes are words.
    kill -TSTP $clients && await pgrep -r T -P "${processes//$'\n'/,}" && kill -CONT $clients
    await pgrep -r R -P "${processes//$'\n'/,}"
    kill -INT $! && { wait $! || true; }
    await bash -c '! pgrep -P "$0"' "${processes//$'\n'/,}"
    cp good a.cpp && forks -fconstexpr-steps=2000000000
    # shellcheck disable=SC2086 # The processes are words.
    kill -KILL $processes
    # Once they have been reaped, the pass is paused anew at once.
    edit && compile -fconstexpr-steps=2000000000
    passes_are 'all(.paused or .declined["pause-failure"])'
    edit && compile -fconstexpr-steps=2000000000
    passes_are 'all(.served == "forked")'
    umask 027
    pauses_anew -fconstexpr-steps=2000000000
    [ "$(stat -c %a a.o)" = 640 ]
}

@test "several builds of one source at once are safe" {
    pause
    local pids pid
    for _ in 1 2 3; do
        edit && pids=()
        for _ in 1 2 3 4; do
            sycl-c++ -fsycl -Iearly -Ilate -c a.cpp &
            pids+=($!)
        done
        # The bundler empties its output first, so with the bare compiler too one may fail for another.
        for pid in "${pids[@]}"; do wait "$pid" || true; done
        compile
        mv a.o together.o
        SYCL_CC_CACHE=off sycl-c++ -fsycl -Iearly -Ilate -c a.cpp
        cmp a.o together.o
    done
    forks
}
