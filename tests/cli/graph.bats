#!/usr/bin/env bats
# The job graph, on plans that each test writes for a fake compiler.
# shellcheck disable=SC2016,SC2030,SC2031,SC2154 # Scripts expand in the fake tools; bats sets $stderr.

load ../lib/common
load ../lib/plans

setup() { isolate_with_plans; }

# shellcheck disable=SC2120 # Options arrive through `run`.
compile() { sycl-c++ -c a.cpp "$@"; }
link() { sycl-c++ a.cpp -o app; }
most_at_once() { awk '{ n += $1 "1"; if (n > most) most = n } END { print most }' load; }
no_temp_files() { [ -z "$(ls -A "$TMPDIR")" ]; }

await() {
    for _ in {1..1000}; do
        eval "$1" && return
        sleep 0.02
    done
    false
}

# A jobserver on descriptors 7 and 8 that holds these tokens.
jobserver() {
    mkfifo tokens
    exec 7<>tokens 8>&7
    printf %s "$1" >&8
}

tokens_left() {
    echo >&8
    head -1 <&7 | fold -w1 | sort | tr -d '\n'
}

@test "output comes in the plan's order, on its own streams, after the driver's warnings" {
    echo 'icpx: warning: unused' >>plan
    pass 'await "[ -e second ]"; echo one; echo uno >&2'
    pass 'echo two; echo dos >&2; touch second'
    run -0 --separate-stderr compile
    [ "$output" = $'one\ntwo' ]
    [ "$stderr" = $'icpx: warning: unused\nuno\ndos' ]
    no_temp_files
}

@test "arguments arrive as planned, less our -###" {
    pass 'printf "<%s>" "$2" "$3" "$4"' $'-DA="$x\\\n "y"' '' 'icpx -### -g -###'
    run -0 compile
    [ "$output" = $'<-DA="$x\\\n "y"><><icpx -g>' ]
}

@test "a libspirv that -### only guessed at is found where the driver would find it" {
    mkdir -p bin/compiler lib/clc
    echo found >lib/clc/libspirv-x.bc
    pass 'cat "$2"' "$PWD/bin/compiler/../lib/clc/libspirv-x.bc"
    run -0 compile
    [ "$output" = found ]
}

@test "a reader waits for the writer, and a writer for the readers" {
    pass 'sleep 0.1; echo old >$out' -o @T@/a
    pass 'sleep 0.1; cat "${2##*,}"' -inputs=/dev/null,@T@/a
    pass 'echo new >$out' -o @T@/a
    pass 'cat "${2#@}"' @@T@/a
    run -0 compile
    [ "$output" = $'old\nnew' ]
}

@test "later jobs wait for one that writes outside the temp folder" {
    pass 'sleep 0.1; echo kept >$out' -o kept.o
    pass 'cat kept.o' -o @T@/a
    run -0 compile
    [ "$output" = kept ]
}

@test "a linker waits for all earlier jobs, since it may read files that it does not name" {
    pass 'sleep 0.1; echo unnamed >script' -o @T@/a
    job ld 'cat script' -o @T@/b
    run -0 link
    [ "$output" = unnamed ]
}

@test "the host pass gets the last device pass's header without waiting for the others" {
    pass 'await "[ -e host ]"; echo first >"${2#*=}"' -fsycl-int-header=@T@/h.h
    pass 'echo last >"${2#*=}"' -fsycl-int-header=@T@/h.h
    pass 'touch host; sleep 0.1; cat "$3"' -include @T@/h.h
    run -0 compile
    [ "$output" = last ]
}

@test "the pass that the host waits for starts first" {
    pass 'echo 1 >>order' -fsycl-int-header=@T@/h.h
    pass 'echo 2 >>order' -fsycl-int-header=@T@/h.h
    pass 'echo host >>order' -include @T@/h.h
    SYCL_CC_JOBS=1 compile
    [ "$(xargs <order)" = '2 1 host' ]
}

@test "the depfile is the union of the passes', and is there before the object" {
    pass 'printf "a.o: a.cpp dev\\\\ ice.h \\\\\n both.h $out\ndev\\\\ ice.h:\nboth.h:\n$out:\n" >$depfile' \
        -dependency-file a.d -o @T@/a.bc
    pass 'printf "a.o: a.cpp both.h\nboth.h:\n" >$depfile' -dependency-file a.d -o @T@/a.o
    job clang-offload-bundler 'cat a.d' -output=a.o
    umask 027
    run -0 compile
    [ "$output" = $'a.o: a.cpp both.h dev\\ ice.h\nboth.h:\ndev\\ ice.h:' ]
    [ "$(stat -c %a a.d)" = 640 ]
    run -0 compile --sycl-cc-depfile=off
    [ "$output" = $'a.o: a.cpp both.h\nboth.h:' ]
}

@test "a plan that is not understood goes to the compiler, and none of it runs" {
    declined() {
        run -0 compile --sycl-cc-verbose "${@:2}"
        has 'the driver ran' "graph: not used: $1"
        [ ! -e ran ]
        cp good plan
    }
    cp plan empty
    pass 'touch ran'
    cp plan good
    cp empty plan && declined 'the plan has no jobs'
    echo 'icpx: error: no' >>plan && declined 'the plan has an unknown line'
    echo ' "clang" "open' >>plan && declined 'a job in the plan is not quoted'
    line novel && declined 'the plan runs novel'
    line llvm-link @@T@/list && declined 'no job in the plan writes list'
    pass : -dependency-file /dev/stdout && declined '/dev/stdout is not a regular file'
    pass : /absent/libspirv-x.bc && declined 'the plan names /absent/libspirv-x.bc'
    declined 'the command has a -###' -D 'A=a -###b'
    declined '-fmodules' -fmodules
    declined '- is not a regular file' -o -
    declined 'x,y.o has a comma' -o x,y.o
    CC_PRINT_OPTIONS=1 declined 'CC_PRINT_OPTIONS is set'
    no_temp_files
}

@test "a failure lets earlier jobs finish, stops later ones and removes the object" {
    pass 'await "[ -s pids ] && ! kill -0 \$(cat pids) 2>/dev/null"; echo early'
    pass 'await "[ -s pids ]"; echo broken; exit 1'
    pass 'echo late; hang'
    job clang-offload-bundler 'touch bundled' -output=a.o
    touch a.o
    run -1 compile
    [ "$output" = $'early\nbroken' ]
    [ ! -e a.o ]
    [ ! -e bundled ]
}

@test "the earliest failure in the plan is the one reported" {
    pass 'await "[ -e second ]"; sleep 0.1; echo first; exit 1'
    pass 'echo second; touch second; exit 1'
    run -1 compile
    [ "$output" = first ]
}

@test "a crash is left to the driver to report" {
    pass 'echo hidden; kill -SEGV $$'
    run -0 compile
    [ "$output" = 'the driver ran' ]
}

@test "so are an odd status, a backend that cannot start, and a failure among several sources" {
    pass 'echo hidden; exit 70'
    run -0 compile
    [ "$output" = 'the driver ran' ]
    : >plan
    images 'echo hidden; exit 127' a
    run -0 link
    [ "$output" = 'the driver ran' ]
    : >plan
    pass 'echo hidden; exit 1'
    touch b.cpp
    run -0 compile b.cpp
    [ "$output" = 'the driver ran' ]
}

@test "images run side by side and keep their order" {
    images 'busy 3; tr a-z A-Z <$1 >$out' a bb ccc
    link
    [ "$(xargs <app)" = 'A BB CCC' ]
    [ "$(most_at_once)" = 3 ]
}

@test "the largest image starts first" {
    images 'cat $1 >>order' a ccc bb
    SYCL_CC_JOBS=1 link
    [ "$(xargs <order)" = 'ccc bb a' ]
}

@test "a loop over lists of unequal length is left to llvm-foreach" {
    ln -s clang bin/llvm-foreach
    job llvm-link 'seq 2 >$out' -o @T@/long
    job llvm-link 'seq 1 >$out' -o @T@/short
    job llvm-foreach 'echo "${0##*/}"' --in-{file-list,replace}=@T@/long \
        --in-{file-list,replace}=@T@/short --out-{file-list,replace}=@T@/out -- "$PWD/bin/opencl-aot"
    run -0 link
    [ "$output" = llvm-foreach ]
}

@test "a backend failure goes through all images and ends in the driver's words" {
    images 'cat $1; case $(cat $1) in a) kill -KILL $$ ;; b) exit 3 ;; esac' a b c
    touch app
    run -3 link
    [[ $output == $'a\nllvm-foreach: Killed\nb\nllvm-foreach: \nc\nicpx: error: x86_64 compiler command failed with exit code 3 (use -v to see invocation)'* ]]
    [ ! -e app ]
}

@test "a chain of 20,000 jobs runs to its end, in order" {
    job llvm-link 'sleep 0.2; echo 0 >>order' -o @T@/0
    # Every 1,000th job logs its number. The others loop over no images, which takes no process.
    seq 20000 | awk -v bin="$PWD/bin" '{
        from = "@T@/" ($1 - 1); to = "@T@/" $1
        if ($1 % 1000 == 0)
            words = bin "/llvm-link|" from "|-o|" to "|--do=echo " $1 " >>order"
        else
            words = "llvm-foreach|--in-file-list=" from "|--in-replace=" from \
                "|--out-file-list=" to "|--out-replace=" to "|--|llvm-link"
        gsub(/\|/, "\" \"", words)
        print " \"" words "\""
    }' >>plan
    run -0 compile
    [ -z "$output" ]
    seq 0 1000 20000 | diff - order
    no_temp_files
}

@test "jobs get the allocator's tuning unless the user has set it" {
    pass 'echo "[$GLIBC_TUNABLES]"' -o a.o
    run -0 env -u GLIBC_TUNABLES sycl-c++ -c a.cpp
    has glibc.malloc.hugetlb=1
    GLIBC_TUNABLES='' run -0 sycl-c++ -c a.cpp
    [ "$output" = '[]' ]
}

@test "jobs limits what runs at once" {
    for _ in 1 2 3 4 5; do pass 'busy 2'; done
    SYCL_CC_JOBS=2 compile
    [ "$(most_at_once)" = 2 ]
}

@test "processes share one limit, and each still runs one job" {
    pass 'hang'
    pass 'hang'
    SYCL_CC_JOBS=3 sycl-c++ -c a.cpp 3>&- &
    local other=$!
    await '[ "$(wc -l <pids)" = 2 ]'
    : >plan
    for _ in 1 2 3; do pass 'busy 1'; done
    SYCL_CC_JOBS=3 compile
    [ "$(most_at_once)" = 1 ]
    SYCL_CC_JOBS=2 compile
    [ "$(most_at_once)" = 1 ]

    # The slots of a killed process are free again.
    kill -KILL $other
    xargs kill <pids
    wait $other || true
    rm load
    : >plan
    for _ in 1 2 3; do pass 'busy 3'; done
    SYCL_CC_JOBS=3 compile
    [ "$(most_at_once)" = 3 ]
}

@test "a jobserver's tokens are taken and returned, in each of its spellings" {
    for _ in 1 2 3 4 5; do pass 'busy 3'; done
    jobserver xy
    for flag in --jobserver-auth=7,8 --jobserver-fds=7,8 "--jobserver-auth=fifo:$PWD/tokens"; do
        rm -f load
        MAKEFLAGS="-j3 $flag" compile
        [ "$(most_at_once)" = 3 ]
    done
    [ "$(tokens_left)" = xy ]
}

@test "under make -j2, two jobs run at once" {
    need_program make
    for _ in 1 2 3 4; do pass 'busy 2'; done
    printf 'all:\n\t+sycl-c++ -c a.cpp\n' >Makefile
    run -0 make -s -j2
    [ -z "$output" ]
    [ "$(most_at_once)" = 2 ]
}

@test "descriptors that are not a jobserver's are left alone" {
    for _ in 1 2 3 4; do pass 'busy 4'; done
    echo data >file
    MAKEFLAGS=--jobserver-auth=7,8 compile 7<>file 8>&7
    [ "$(cat file)" = data ]
    for pair in 3,4 4,5 5,6 6,7 7,8 8,9; do
        MAKEFLAGS=--jobserver-auth=$pair compile 3>&- 4>&-
    done
}

@test "a jobserver option in the value of a make variable is not obeyed" {
    for _ in 1 2; do pass 'busy 2'; done
    jobserver ''
    MAKEFLAGS='-- FLAGS=-j\ --jobserver-auth=7,8' compile
    [ "$(most_at_once)" = 2 ]
}

@test "a terminal gets colours and progress, and a pipe gets neither" {
    need_program script
    # Progress first shows after 2 s, so the piped link must last longer than that.
    pass 'if [ -t 2 ]; then echo on-a-terminal >&2; await "grep -q linking screen"; else sleep 2.5; fi'
    job ld 'exit 1' -o app
    run -1 env -u NO_COLOR TERM=xterm sycl-c++ a.cpp -o app
    has 'linker command failed'
    lacks on-a-terminal linking $'\e'
    run -1 env -u NO_COLOR TERM=xterm script -qefc 'sycl-c++ a.cpp -o app' screen </dev/null
    has 'sycl-cc: linking: 0 of 2 steps done' $'\r\e[Kon-a-terminal' \
        $'icpx: \e[0;1;31merror: \e[0m\e[1mlinker command failed'
}

@test "a tool that prints 1 GB costs little memory" {
    pass 'echo $PPID >pid; head -c 1000000000 /dev/zero'
    # The last 2 MB do not fit in the pipe, so sycl-cc is still there when we look at its peak.
    compile | {
        head -c 998000000 >/dev/null
        grep VmHWM "/proc/$(cat pid)/status" >peak
        wc -c >rest
    }
    [ "$(cat rest)" = 2000000 ]
    [ "$(awk '{ print $2 }' peak)" -lt 100000 ]
    no_temp_files
}

@test "a signal at any stage leaves no child, temp file or token behind, and ends us" {
    need_program python3
    jobserver xy
    interrupt() {
        local signal
        for signal in INT TERM HUP; do
            rm -f pids
            # Unlike a shell, this tells a death by signal from an exit status.
            MAKEFLAGS=--jobserver-auth=7,8 python3 - $signal "$1" <<'EOF'
import os, signal, subprocess, sys, time
number = signal.Signals["SIG" + sys.argv[1]]
signal.signal(number, signal.SIG_DFL)
child = subprocess.Popen(["sycl-c++", "a.cpp", "-o", "app"], close_fds=False)
while not os.path.exists("pids") or len(open("pids").readlines()) < int(sys.argv[2]):
    assert child.poll() is None
    time.sleep(0.02)
child.send_signal(number)
assert child.wait() == -number
assert not any(os.path.exists("/proc/" + pid) for pid in open("pids").read().split())
EOF
            no_temp_files
            [ ! -e app ]
        done
        : >plan
    }
    for _ in 1 2 3; do pass 'mktemp; hang'; done && interrupt 3
    images hang a b c && interrupt 3
    job ld 'echo half >$out; hang' -o app && interrupt 1
    sed -i 's/) sed .*/) echo $$ >pids; exec sleep 60 ;;/' bin/icpx && interrupt 1
    [ "$(tokens_left)" = xy ]
}

@test "a signal also ends a tool that ignores it" {
    pass 'trap "" TERM; echo $$ >pid; kill -TERM $PPID; exec sleep 60'
    run -143 compile 3>&-
    run ! kill -0 "$(cat pid)"
}

@test "a signal also ends a tool whose parent has gone" {
    pass '(sleep 60 & echo $! >pid); kill -TERM $PPID; hang'
    run -143 compile 3>&-
    run ! kill -0 "$(cat pid)"
}

@test "a signal spares an old output that no job has touched" {
    pass 'kill -TERM $PPID; hang'
    job ld 'echo new >$out' -o app
    echo old >app
    run -143 link
    [ "$(cat app)" = old ]
}

@test "a signal that the caller ignores, as nohup does, stays ignored" {
    pass 'kill -HUP $PPID; echo went on'
    run -0 sh -c 'trap "" HUP; exec sycl-c++ -c a.cpp'
    [ "$output" = 'went on' ]
}

@test "after SIGKILL the old depfile stands, so the next build is right" {
    pass 'hang' -dependency-file a.d -o @T@/a.bc
    pass 'echo "a.o: a.cpp" >$depfile; touch host' -dependency-file a.d -o @T@/a.o
    job clang-offload-bundler 'echo new >a.o' -output=a.o
    echo old >a.o
    echo 'a.o: a.cpp device.h' >a.d
    sycl-c++ -c a.cpp 3>&- &
    await '[ -s pids ] && [ -e host ]'
    kill -KILL $! "$(cat pids)"
    wait $! || true
    [ "$(cat a.o a.d)" = $'old\na.o: a.cpp device.h' ]
    sed -i 's/--do=hang/--do=/' plan
    compile
    [ "$(cat a.o)" = new ]
}

@test "a signal spares a daemon that a step has started" {
    pass 'setsid sh -c "echo \$\$ >daemon; exec sleep 30" </dev/null >/dev/null 2>&1 & hang' -o a.o
    sycl-c++ -c a.cpp 3>&- &
    await '[ -s pids ] && [ -s daemon ]'
    kill -TERM $!
    wait $! || true
    grep -q '^State:.[SRD]' "/proc/$(cat daemon)/status"
    kill "$(cat daemon)"
}

@test "output reaches a slow reader through a non-blocking stderr" {
    need_program python3
    pass 'head -c 3000000 /dev/zero >&2; : >$out' -o a.o
    run -0 python3 -c '
import os, signal, subprocess, time
reader, writer = os.pipe()
os.set_blocking(writer, False)
child = subprocess.Popen(["sycl-c++", "-c", "a.cpp"], stderr=writer)
os.close(writer)
size = len(os.read(reader, 1))
time.sleep(0.2)
child.send_signal(signal.SIGCHLD)
time.sleep(0.2)
print(size + len(os.fdopen(reader, "rb").read()))'
    [ "$output" = 3000000 ]
}

@test "a tool that is slow to answer a probe holds up no other step" {
    rm bin/opencl-aot
    printf '%s\n' '#!/bin/bash' "cd '$PWD'" 'case $* in *probe.spv*)' \
        '    touch probing; for _ in {1..200}; do [ -e second ] && touch overtaken && break; sleep 0.02; done; exit 7' \
        'esac' 'exec bin/clang "$@"' >bin/opencl-aot
    chmod +x bin/opencl-aot
    job llvm-link 'await "[ -e probing ]"; touch $out' -o @T@/first.bc
    job llvm-link 'touch second $out' @T@/first.bc -o @T@/second.bc
    images 'cp $1 $out' one
    SYCL_CC_CACHE=on run -0 link
    [ -e overtaken ]
}
