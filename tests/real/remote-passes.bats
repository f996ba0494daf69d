#!/usr/bin/env bats
# Passes on a node that sees none of the project, through a command of the user's.
# shellcheck disable=SC2016,SC2030,SC2031 # Scripts expand these; each test has its own environment.

load ../lib/common
load ../lib/compile-cache
load ../lib/copies
load ../lib/fake
load ../lib/kernels
load ../lib/servers

setup() {
    isolate_with_source
    unshare -rm true || missing "user namespaces"
    BASE=$(dirname "$PWD")
    # It counts its starts, and keeps all that it is sent.
    program "$BASE/node" <<END
cd / && echo >>'$BASE/starts'
tee -a '$BASE/sent' | unshare -rm sh -c 'mount -t tmpfs none "\$0" && exec "\$@"' '$BASE/project' "\$@"
END
    export SYCL_CC_REMOTE_RUN=$BASE/node SYCL_CC_PROFILE=portable
}

travels() { compile "$@" && passes_are 'any(.served == "ran-remotely") and all(.served != "ran")'; }

# stays REASON OPTION...
stays() { compile "${@:2}" && passes_are "any(.served == \"ran\" and .declined[\"$1\"])"; }

@test "links, a folder reached through one, and two names for one header are as they are here" {
    mkdir real && ln -s real link && ln -s "$PWD/real/once.h" late/again.h
    printf '#pragma once\nconst char *where = __FILE__;\n' >real/once.h
    printf '#include "link/../real/once.h"\n#include <again.h>\n' >>a.cpp
    echo '#if __has_include(<absent.h>) || !__has_include("link/once.h")
        #error wrong
        #endif' >>a.cpp
    ln -s project "$BASE/way" && cd "$BASE/way"
    travels -g -MD -o real/a.o
    hits -g -MD -o real/a.o
    SOURCE=$PWD/a.cpp travels "-ffile-prefix-map=$PWD=."
    run ! grep remote-option "$SYCL_CC_JOURNAL"
}

@test "a pass that needs a file that was not sent runs here, and the next takes it along" {
    echo '#define STRING(x) #x
        #define HEADER(x) STRING(x.h)
        #if __has_include(HEADER(hidden))
        int has_it;
        #endif' >>a.cpp
    touch late/hidden.h
    export SYCL_CC_SHARE_PASSES=off
    stays remote-unsent
    nm a.o | grep has_it
    travels -O1
    nm a.o | grep has_it
}

@test "a header that the node has in place of ours does not count" {
    local root=$BASE/compiler
    move_compiler "$root"
    mkdir "$root/include/site" "$BASE/theirs" && echo 'int theirs;' >"$BASE/theirs/extra.h"
    program "$BASE/node" <<END
exec unshare -rm sh -c 'mount --bind "\$0" "\$1" && shift && exec "\$@"' '$BASE/theirs' '$root/include/site' "\$@"
END
    printf '#if __has_include(<site/extra.h>)\n#include <site/extra.h>\n#endif\n' >>a.cpp
    SYCL_CC_COMPILER=$root/bin/icpx stays remote-unsent
    run ! grep theirs a.o
}

@test "the time, an unknown option and a secret keep a pass here" {
    stays remote-option -funique-internal-linkage-names
    travels -flto
    travels -g -gsplit-dwarf
    { cat a.cpp && echo "$PASTED_PRAGMA"; } >times.cpp
    SOURCE=times.cpp stays remote-unseen
    echo 'const char *day = __DATE__;' >>a.cpp
    stays remote-unseen
    MY_TOKEN=hunter2 SOURCE_DATE_EPOCH=1 travels
    need_program zstd
    [ -s "$BASE/sent" ]
    python3 - "$BASE/sent" <<'END'
import subprocess, sys
frames = open(sys.argv[1], "rb").read().split(b"sycl-cc container 1\n")[1:]
text = b"".join(subprocess.run(["zstd", "-dcq"], input=f, capture_output=True).stdout for f in frames)
assert b"SOURCE_DATE_EPOCH=1" in text and b"hunter2" not in text
END
}

@test "an error is the compiler's own, in its colours" {
    echo 'int wrong = nothing;' >>a.cpp
    run -1 sycl-c++ -fsycl -Ilate -c a.cpp
    local there=$output
    passes_are 'any(.declined["remote-failure"])'
    SYCL_CC_REMOTE_RUN='' run -1 sycl-c++ -fsycl -Ilate -c a.cpp
    [ "$output" = "$there" ]
    sed -i '$s/.*/#warning mind the gap/' a.cpp
    TERM=xterm SYCL_CC_CACHE=off run -0 script -qec 'sycl-c++ -fsycl -Ilate -c a.cpp' /dev/null
    there=$output
    has $'\e['
    TERM=xterm SYCL_CC_REMOTE_RUN='' run -0 script -qec 'sycl-c++ -fsycl -Ilate -c a.cpp' /dev/null
    [ "$output" = "$there" ]
}

@test "a header travels once" {
    head -c 2000000 /dev/urandom | base64 | sed 's,^,// ,' >>late/value.h
    travels
    travels -O1
    local size
    size=$(wc -c <"$BASE/sent")
    ((size > 2000000 && size < 4 * 2000000))
    travels -O3
    (($(wc -c <"$BASE/sent") - size < 200000))
}

@test "plain C and C++ travel too, and so do the passes of older compilers" {
    local compiler
    echo '#include <stdio.h>
        int main(void) { return puts(__FILE__); }' | tee plain.c >plain.cpp
    SYCL_CC_VERIFY=on sycl-cc -c plain.c
    local flags=(-O2 -g -grecord-command-line "-ffile-prefix-map=$PWD=." -c plain.cpp)
    SYCL_CC_VERIFY=on sycl-c++ "${flags[@]}" && mv plain.o ours.o
    passes_are 'length == 2 and all(.served == "ran-remotely")'
    icpx "${flags[@]}"
    cmp ours.o plain.o
    need_variable TEST_OLDER_COMPILERS
    for compiler in ${TEST_OLDER_COMPILERS//:/ }; do
        SYCL_CC_COMPILER=$compiler SYCL_CC_PROFILE=jit travels -MD -g "-ffile-prefix-map=$PWD=."
    done
}

@test "a side output that is a link is written through, as the compiler does" {
    echo 'int f(void) { return 1; }' >plain.c
    echo old >report && ln -s report plain.optrpt
    echo old >list && ln -s list plain.d
    sycl-cc -c plain.c -MD
    sycl-cc -c plain.c -qopt-report=3
    run ! grep -x old report list
    [ -L plain.optrpt ]
    [ -L plain.d ]
}

@test "a suspended call does not keep the only slot" {
    program "$BASE/slow" <<<'touch began; exec sleep 100'
    echo 'int plain;' >plain.c
    export SYCL_CC_JOBS=1
    SYCL_CC_LAUNCHER=$BASE/slow sycl-cc -c plain.c 3>&- &
    await test -e began
    kill -STOP $!
    run timeout 30 sycl-cc -c plain.c
    kill $! && kill -CONT $!
    [ "$status" = 0 ]
}

@test "a pass that stands still on a live node runs here" {
    # On the node a pass never gets going, and the clock runs fast.
    cc -shared -fPIC -D_GNU_SOURCE -xc - -o "$BASE/stuck.so" <<'END'
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>
__attribute__((constructor)) static void start(void) { if (getenv("SYCL_CC_INTERNAL_SHADOW_ROOT")) pause(); }
int clock_gettime(clockid_t clock, struct timespec *now) {
    int status = syscall(SYS_clock_gettime, clock, now);
    if (clock == CLOCK_MONOTONIC && getenv("IS_NODE")) now->tv_sec *= 30;
    return status;
}
END
    sed -i '1a export IS_NODE=1' "$BASE/node"
    SYCL_CC_VERIFY=on ASAN_OPTIONS=verify_asan_link_order=0 run -0 \
        timeout 60 env "LD_PRELOAD=$BASE/stuck.so" sycl-c++ -fsycl -Ilate -c a.cpp
    has "stand still for 30 seconds"
    passes_are 'any(.served == "ran") and all(.served != "ran-remotely")'
}

@test "a node without the compiler gets one warning, and no further pass" {
    program "$BASE/node" <<END
exec unshare -rm sh -c 'mount -t tmpfs none "\$0" && exec "\$@"' '$(dirname "$(command -v icpx)")' "\$@"
END
    compile
    has "[remote-run-failed]" "cannot compile through" lacks
    compile -O1
    lacks sycl-cc:
    run -0 sycl-cc --doctor
    has "remote-run      ready" "cannot compile through"
}

@test "a node with another C library runs passes with ours, though it gets no backend step" {
    need_variable TEST_OTHER_GLIBC
    local system
    system=$(dirname "$(realpath "$(cc -print-file-name=libc.so.6)")")
    program "$BASE/node" <<END
cd / && exec unshare -rm sh -c 'mount -t overlay none -o "lowerdir=\$0:$system" $system && exec "\$@"' '$TEST_OTHER_GLIBC' "\$@"
END
    [ "$("$BASE/node" getconf GNU_LIBC_VERSION)" != "$(getconf GNU_LIBC_VERSION)" ]
    travels -fPIC
    lacks sycl-cc:
    SYCL_CC_PROFILE=cpu run -0 sycl-c++ -fsycl -shared a.o -Xsycl-target-backend -march=avx2
    has "cannot run backend steps through" "another release"
    travels -O1
}

@test "the libraries of a pass are those that it would get here, and count for its result" {
    mkdir own && export LD_LIBRARY_PATH=$PWD/own
    travels
    hits
    cat "$(cc -print-file-name=libm.so.6)" - >own/libm.so.6 <<<patched
    travels
    hits
    cc -shared -fPIC -xc - -o own/loud.so <<'END'
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
__attribute__((constructor)) static void start(int count, char **words) {
    if (count > 9 && !strcmp(words[1], "-cc1"))
        fprintf(stderr, "preloaded %d\n", getenv("LATE") && dlopen(getenv("LATE"), RTLD_NOW));
}
END
    cc -shared -fPIC -xc /dev/null -o own/late.so
    sed -i '1a unset LD_PRELOAD' "$BASE/node"
    export ASAN_OPTIONS=verify_asan_link_order=0
    LD_PRELOAD=$PWD/own/loud.so travels
    has "preloaded 0"
    # Only a library that is loaded at the start can be known before the trip.
    LD_PRELOAD=$PWD/own/loud.so LATE=late.so stays remote-unseen
    has "preloaded 1"
}

@test "a node with another processor runs only passes that fold no function of the maths library" {
    other_processor "$BASE/node" 's/^(vendor_id.*)/\1Rival/'
    travels -O2
    echo 'double folded() { return __builtin_log(0.7); }' >>a.cpp
    stays remote-difference -O2
}

@test "a node's folder may have any name, and a preload two; a preload of the node's own keeps passes here" {
    local library
    library=$(cc -print-file-name=libzstd.so.1)
    mkdir "$BASE/a b:c" "$BASE/etc"
    sed -i "1a export TMPDIR='$BASE/a b:c'" "$BASE/node"
    ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=$library:$(realpath "$library") travels
    lacks ld.so
    echo /missing.so >"$BASE/etc/ld.so.preload"
    program "$BASE/stale" <<END
exec unshare -rm sh -c 'mount -t overlay none -o "lowerdir=\$0:/etc" /etc && exec "\$@"' '$BASE/etc' "\$@"
END
    SYCL_CC_REMOTE_RUN=$BASE/stale compile -O1
    passes_are 'all(.served != "ran-remotely")'
    has "another ld.so.preload in /etc"
    lacks missing.so
}

@test "make -j with many sources keeps to 'jobs' here, and reuses its workers, which then end" {
    local number
    for number in {1..12}; do sed "s/void f/void f$number/" a.cpp >"s$number.cpp"; done
    # The node has a runtime folder of its own, as a real one would.
    sed -i "2i export XDG_RUNTIME_DIR=$BASE" "$BASE/node"
    SYCL_CC_JOBS=1 make -s -j 200 CXX=sycl-c++ CXXFLAGS='-fsycl -Ilate' s{1..12}.o
    jq -se 'map(select(.served == "ran" and .tool != "ocloc" and .tool != "opencl-aot" and .source != null or .tool == "clang-offload-bundler"))
        | sort_by(.start_us) | length >= 24 and ([., .[1:]] | transpose | all(.[1] == null or .[0].start_us + .[0].wall_us <= .[1].start_us))' "$SYCL_CC_JOURNAL"
    (($(wc -l <"$BASE/starts") < $(grep -c ran-remotely "$SYCL_CC_JOURNAL")))
    has_ended() { ! pgrep -f "$BASE/node"; }
    await has_ended
}
