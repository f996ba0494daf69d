#!/usr/bin/env bats
# The libraries of a tool count towards its result. Every compile runs under `verify`.
# shellcheck disable=SC2016,SC2030,SC2031 # The loader expands these; each test has its own environment.

load ../lib/common
load ../lib/kernels
load ../lib/compile-cache

setup() {
    isolate_with_source
    PLUGIN=-fplugin=$PWD/plugin.so
}

# library PATH VERSION OPTION...
library() {
    mkdir -p "${1%/*}" && rm -f "$1"
    cc -shared -fPIC -xc - -o "$1" "${@:3}" <<<"int version(void) { return $2; }"
}

# plugin EXPRESSION OPTION...: a plug-in that prints "version" and that number.
plugin() {
    cc -shared -fPIC -D_GNU_SOURCE -xc - -o plugin.so -Wl,--no-as-needed "${@:2}" <<END
#include <dlfcn.h>
#include <stdio.h>
#include <unistd.h>
int version(void);
__attribute__((constructor)) static void start(void) { fprintf(stderr, "version %d\n", $1); }
END
}

# runs_with VERSION: no pass hits at first, and the plug-in gets that version.
runs_with() {
    compile "$PLUGIN" && passes_are 'all(.served != "hit")' && has "version $1" && hits "$PLUGIN"
}

@test "LD_LIBRARY_PATH counts only where it bears on a library of the pass" {
    mkdir -p other offers loop variants/{tls,glibc-hwcaps/x86-64-v2}
    cp "$(cc -print-file-name=libz.so.1)" offers && ln -s libz.so.1 loop/libz.so.1
    misses new
    LD_LIBRARY_PATH=$PWD/other:/no/such:$PWD/variants: hits
    LD_LIBRARY_PATH="$PWD/other;$PWD/offers" misses variable
    LD_LIBRARY_PATH=$PWD/loop:$PWD/offers misses variable
    cp offers/libz.so.1 variants/glibc-hwcaps/x86-64-v2
    LD_LIBRARY_PATH=$PWD/variants misses variable
    GLIBC_TUNABLES=glibc.cpu.hwcaps=-SSE4_2 LD_LIBRARY_PATH=$PWD/variants misses variable
    # An empty entry is the working folder.
    cp offers/libz.so.1 .
    LD_LIBRARY_PATH=: misses variable
    echo >>libz.so.1
    LD_LIBRARY_PATH=: compile
    passes_are 'all(.served != "hit")'
}

@test "a plug-in's dlopen searches as it would, and one that failed misses once it would succeed" {
    cc -shared -fPIC -xc - -o plugin.so -Wl,-rpath,"$PWD/late" <<'END'
#include <dlfcn.h>
#include <stdio.h>
__attribute__((constructor)) static void start(void) {
    fprintf(stderr, "found: %d\n", !!dlopen("libmaybe.so", RTLD_NOW));
}
END
    compile "$PLUGIN" && hits "$PLUGIN"
    has 'found: 0'
    cc -shared -xc /dev/null -o late/libmaybe.so
    misses file "$PLUGIN"
    has 'found: 1'
}

@test "a library that appears earlier in a run path misses" {
    library second/libv.so 1
    plugin 'version()' -Lsecond -lv '-Wl,-rpath,$ORIGIN/first:$ORIGIN/second'
    runs_with 1
    library first/libv.so 2
    runs_with 2
}

@test "a library that the loader passed over counts by its content" {
    library second/libv.so 1 && library first/libv.so 2
    plugin 'version()' -Lsecond -lv
    # This marks it as 32-bit.
    printf '\1' | dd of=first/libv.so bs=1 seek=4 conv=notrunc status=none
    export LD_LIBRARY_PATH=$PWD/first:$PWD/second:$LD_LIBRARY_PATH
    runs_with 1
    library first/libv.so 2
    runs_with 2
}

@test "a name counts that was sought, though no library was loaded by it" {
    library own/libv.so 1 -Wl,--auxiliary=libfast.so && library other/libfast.so 2
    plugin 'version()' -Lown -lv "-Wl,-rpath,$PWD/own"
    runs_with 1
    LD_LIBRARY_PATH=$PWD/other runs_with 2

    cc -shared -xc /dev/null -o own/libfirst.so && ln -s libfirst.so own/libalias.so
    library own/libv.so 3 && library other/libalias.so 4
    plugin 'version()' -Lother -Lown -lfirst -lalias -lv "-Wl,-rpath,$PWD/own"
    runs_with 3
    LD_LIBRARY_PATH=$PWD/other runs_with 4
}

@test "a library that ldconfig newly lists misses" {
    unshare -rm true || missing "user namespaces"
    library first/libv.so.1 1 -Wl,-soname,libv.so.1 && library second/libv.so.1 2 -Wl,-soname,libv.so.1
    plugin 'version()' -Lfirst -l:libv.so.1
    mkdir bin && cat >bin/sycl-c++ <<END
#!/bin/sh
exec unshare -rm sh -c 'mount --bind listed /etc/ld.so.cache && exec "\$@"' - '$BUILD/bin/sycl-c++' "\$@"
END
    chmod +x bin/sycl-c++ && PATH=$PWD/bin:$PATH:/sbin
    ldconfig -iX -C "$PWD/listed" "$PWD/first"
    runs_with 1
    ldconfig -iX -C "$PWD/listed" "$PWD/second"
    runs_with 2
}

@test "the loader's log shows where a token leads, and what a library fails to find" {
    local folder
    folder=$(LD_DEBUG=libs LD_LIBRARY_PATH='first/$LIB' env 2>&1 | grep -om1 '[^:=]*\s*(LD_LIBRARY_PATH' | cut -f1)
    library second/libv.so 1
    plugin 'version()' -Lsecond -lv
    LD_LIBRARY_PATH='first/$LIB:second' runs_with 1
    library "$folder/libv.so" 2
    LD_LIBRARY_PATH='first/$LIB:second' runs_with 2

    library "$PWD/needed/libneeded.so" 0 && library own/libv.so 3 "-Wl,--no-as-needed,$PWD/needed/libneeded.so"
    mv needed away
    plugin '!!dlopen("own/libv.so", RTLD_NOW)'
    runs_with 0
    mv away needed
    runs_with 1
}

@test "a search that we cannot follow is not stored" {
    LD_DEBUG=statistics LD_DEBUG_OUTPUT=$PWD/own-log is_not_stored 'kept no log'
    library own/libv.so 1
    plugin '((int (*)(void))dlsym(dlmopen(LM_ID_NEWLM, "libv.so", RTLD_NOW), "version"))()' "-Wl,-rpath,$PWD/own"
    is_not_stored namespace "$PLUGIN"
    has 'version 1'
    library own/libv.so 1 -nostartfiles
    plugin '!!dlopen("libv.so", RTLD_NOW | RTLD_DEEPBIND)' "-Wl,-rpath,$PWD/own"
    is_not_stored RTLD_DEEPBIND "$PLUGIN"
}

@test "a plug-in that could go round the recorder is not stored, nor one whose library could" {
    plugin '((int (*)(char *, int))dlsym(RTLD_NEXT, "access"))("late-file", F_OK)'
    is_not_stored 'plugin.so may use dlsym' "$PLUGIN"
    plugin '({ char host[99]; gethostname(host, sizeof host); })'
    is_not_stored 'may use gethostname' "$PLUGIN"
    plugin '({ char byte; (int)read(9, &byte, 1); })'
    is_not_stored 'may use read' "$PLUGIN"
    cc -shared -fPIC -xc - -o libraw.so <<'END'
int version(void) {
    int answer;
    __asm__ volatile("syscall" : "=a"(answer) : "a"(21), "D"("late-file"), "S"(0) : "rcx", "r11");
    return answer;
}
END
    plugin 'version()' -L. -lraw "-Wl,-rpath,$PWD"
    is_not_stored 'libraw.so may use the instruction syscall' "$PLUGIN"
    touch late-file && compile "$PLUGIN" && has 'version 0'
}

@test "any other plug-in may read all variables and the times of files" {
    cc -shared -fPIC -xc - -o plugin.so <<'END'
#include <stdio.h>
#include <string.h>
__attribute__((constructor)) static void start(int count, char **words, char **variables) {
    for (count = 0; *variables; variables++) count += !strcmp(*variables, "WALKED=1");
    fprintf(stderr, "version %d\n", count);
}
END
    runs_with 0
    touch -d @20 late/value.h && runs_with 0
    WALKED=1 runs_with 1
}

@test "what a library reads counts, though it was loaded with RTLD_DEEPBIND" {
    local binding
    for binding in lazy now; do
        cc -shared -fPIC -xc - -o deep.so "-Wl,-z,relro,-z,$binding" <<'END'
#include <stdio.h>
#include <unistd.h>
static int early;
__attribute__((constructor)) static void start(void) { early = !access("early-file", F_OK); }
__attribute__((destructor)) static void end(void) {
    fprintf(stderr, "deep version %d\n", early + 2 * !access("late-file", F_OK));
}
END
        plugin '9 * !!dlopen("./deep.so", RTLD_LAZY | RTLD_DEEPBIND)'
        runs_with 0
        touch early-file && runs_with 1 && rm early-file
        touch late-file && runs_with 2 && rm late-file
    done
}
