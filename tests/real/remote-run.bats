#!/usr/bin/env bats
# Steps on other machines: Slurm with two nodes, and commands of the user's own.
# shellcheck disable=SC2030,SC2031 # Each test has its own environment.

load ../lib/advice
load ../lib/common
load ../lib/fake
load ../lib/kernels
load ../lib/manual
load ../lib/servers
load ../lib/sharing

setup_file() {
    isolate
    need_program srun /usr/sbin/{slurmd,slurmctld,munged} ip nsenter
    unshare -n true || missing "root, for a network namespace"
    prepare_link
    start_slurm
}

teardown_file() { stop_servers "$SAMPLES"; }

setup() {
    start_test
    export SYCL_CC_REMOTE_RUN=slurm TMPDIR=$CLUSTER/private
    await queue_is_empty
}

# An ocloc that runs the shell text $1 before it builds an image on a node.
ocloc_on_node() {
    program bin/ocloc <<END
case "\$SLURM_JOB_ID \$*" in [0-9]*input1.spv*) $1 ;; esac
exec "$(command -v ocloc)" "\$@"
END
    PATH=$PWD/bin:$PATH
}

# together PREFIX...: in that link, the two steps of ocloc meet on the nodes.
together() {
    rm -f started-*
    # shellcheck disable=SC2016 # The script expands these.
    [ -e bin/ocloc ] || ocloc_on_node '[ -n "$LD_AUDIT" ] || { cd '"'$PWD'"' && touch started-$$
        for i in $(seq 200); do [ $(ls | grep -c started-) = 2 ] && break; sleep 0.1; done
        [ $i != 200 ] || touch alone; cd "$OLDPWD"; }'
    link "$@"
    served ran-remotely 3
    [ ! -e alone ]
}

queue_is_empty() { [ -z "$(in_cluster squeue -h)" ]; }
in_work() { in_cluster env -C "$PWD" "$@"; }

@test "the slow steps run on the nodes, outside an allocation and inside one" {
    link in_work
    served ran-remotely 3
    lacks sycl-cc: srun
    link in_work salloc -Q -N 2 -n 4
    served ran-remotely 3
    sycl-cc --time-report journal | grep "3 steps ran on other machines"
    run -0 in_work sycl-cc --doctor
    has "remote-run      ready"
}

@test "a node's result is taken only if what its tool read is the same here" {
    program engine <<<'OPENCL_PROGRAM_COMPILE_OPTIONS=-cl-opt-disable exec "$@"'
    SYCL_CC_PROFILE=cpu sycl-c++ "$SAMPLES/busy.o" -o here -Xsycl-target-backend -march=avx2
    forget_results
    SYCL_CC_PROFILE=cpu SYCL_CC_REMOTE_RUN=$PWD/engine SYCL_CC_VERBOSE=on run -0 sycl-c++ "$SAMPLES/busy.o" -o app \
        -Xsycl-target-backend -march=avx2
    cmp here app
    has 'OPENCL_PROGRAM_COMPILE_OPTIONS is not the same on the node'
}

@test "steps run side by side inside a shell's step, under --mem and --gres, and in a batch job" {
    local job=(-Q --mem 4000 --gres gpu:1)
    together in_work srun "${job[@]}" -n 1 -c 2
    program shell <<<"exec script -qec \"srun ${job[*]} -n 1 -c 2 --pty \$*\" /dev/null"
    together in_work ./shell
    together in_work salloc "${job[@]}" -N 2 -n 2
    jq -se 'map(.node | values) | unique == ["n1", "n2"]' journal
    # shellcheck disable=SC2016 # The script expands it.
    program batch <<<'exec sbatch -Q --wait -N 1 -n 2 --mem 4000 -o batch.log --wrap "$*"'
    together in_work ./batch
}

@test "in an allocation, a step that cannot start runs here, with the reason" {
    # shellcheck disable=SC2016 # The inner shell expands it.
    link in_work salloc -Q -n 1 sh -c 'SLURM_MEM_PER_NODE=99999 exec "$@"' sh
    served ran 3
    has "[remote-run-failed]" "srun: error: Unable to create step"
}

@test "the recipe for a login node" {
    cp "$SAMPLES/busy.cpp" prog.cpp
    # shellcheck disable=SC2016 # make expands these.
    printf 'prog: prog.o\n\t%s\n' '$(CXX) $^ -o $@' >Makefile
    unset SYCL_CC_REMOTE_RUN
    CXX=sycl-c++ follow "A SLURM LOGIN NODE" 1 in_work
    served ran-remotely 3
    jq -se 'any(.kind == "host-pass" and .served == "ran-remotely")' journal
}

@test "remote steps take no local slot" {
    SYCL_CC_JOBS=1 together in_work
}

@test "a CPU image without -march stays here, and the tool's own failure is explained" {
    SYCL_CC_PROFILE=cpu in_work sycl-c++ "$SAMPLES/busy.o"
    served ran 1
    run ! in_work sycl-c++ "$SAMPLES/busy.o" -fsycl-targets=spir64_gen -Xs '-device pvc -no-such-option'
    has "[ocloc-invalid-option]" "on this machine, after it had failed on n"
    lacks remote-run-failed srun
}

@test "an image for one device is the same from a node, with kernels or without" {
    local source
    echo 'int f();' >none.cpp
    export SYCL_CC_PROFILE=pvc SYCL_CC_VERIFY=on
    for source in none.cpp "$SAMPLES/busy.cpp"; do
        rm -f journal
        run -0 in_work sycl-c++ -fsycl -fno-sycl-rdc -c "$source"
        lacks sycl-cc:
        jq -se 'any(.tool == "ocloc" and .served == "ran-remotely")' journal
    done
}

@test "a step that fails only on the node is built here, and the report says so" {
    # shellcheck disable=SC2016 # The script expands it.
    ocloc_on_node '[ -n "$LD_AUDIT" ] || exit 1'
    link in_work
    served ran 2
    lacks sycl-cc:
    sycl-cc --time-report journal | grep "failed on n[12], and then ran here"
}

@test "a command of one's own gets words and no shell, and its chatter is not cached" {
    # shellcheck disable=SC2016 # The script expands these.
    program 'my engine' <<<'echo Welcome; echo queued >&2; echo "$1" >word; shift; exec "$@"'
    SYCL_CC_REMOTE_RUN="'$PWD/my engine' \$(id)" link
    served ran-remotely 3
    [ "$(cat word)" = "\$(id)" ]
    lacks Welcome queued
    rm journal
    run -0 sycl-c++ "$SAMPLES/busy.o"
    served hit 3
    lacks Welcome queued
}

@test "a node with another tool, and half an answer, mean that the step runs here" {
    mkdir patched && cat "$(cc -print-file-name=libc.so.6)" - >patched/libc.so.6 <<<patched
    SYCL_CC_REMOTE_RUN="env LD_LIBRARY_PATH=$PWD/patched" warns_once remote-run-failed "another release"
    served ran 3
    program half <<<'"$@" | head -c 200'
    SYCL_CC_REMOTE_RUN=$PWD/half warns_once remote-run-failed "no whole answer"
}

@test "remote-run-failed: the doctor ends the outage of an engine that works again" {
    program engine <<<'exit 1'
    export SYCL_CC_REMOTE_RUN=$PWD/engine
    link
    first_finding_is remote-run-failed
    program engine <<<'exec "$@"'
    link
    served ran 3
    words_of "run '([^']*)'"
    # shellcheck disable=SC2154 # words_of sets it.
    "${words[@]}"
    link
    served ran-remotely 3
}

@test "an engine that never answers is given up" {
    # Once the engines have started, the clock leaps past the time for which a step may be queued.
    cc -shared -fPIC -xc - -o fast-clock.so <<'END'
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>
int clock_gettime(clockid_t clock, struct timespec *now) {
    int status = syscall(SYS_clock_gettime, clock, now);
    if (clock == CLOCK_MONOTONIC && access("waiting", F_OK) == 0) now->tv_sec += 1000;
    return status;
}
END
    # shellcheck disable=SC2016 # The script expands this.
    program mute <<<'echo >>engines; until [ "$(wc -l <engines)" -ge 3 ]; do sleep 0.1; done
        sleep 1; touch waiting; sleep 60; touch outlasted'
    export ASAN_OPTIONS=verify_asan_link_order=0
    SYCL_CC_REMOTE_RUN=$PWD/mute warns_once remote-run-failed "stopped answering" env "LD_PRELOAD=$PWD/fast-clock.so"
    served ran 3
    [ ! -e outlasted ]
}

@test "a node with a full disk does not fail the build" {
    # While it is observed, the script must run ocloc as it does here.
    # shellcheck disable=SC2016 # The script expands these.
    ocloc_on_node '[ -n "$LD_AUDIT" ] || { '"'$(command -v ocloc)'"' "$@" || exit
        for word; do [ "$last" != -output ] || truncate -s "<100" "$word"; last=$word; done; exit; }'
    warns_once remote-run-failed "no whole image" in_work
}

@test "passes run on nodes that cannot see the sources, with the same bytes, depfile and messages" {
    mkdir -p "$TMPDIR/project" && cd "$TMPDIR/project"
    cp "$EXAMPLES/saxpy.cpp" a.cpp
    echo '#warning mind the gap' | tee -a a.cpp >own.h
    local compile=(sycl-c++ -g -MD -include "$PWD/own.h" -c a.cpp)
    SYCL_CC_REMOTE_RUN='' SYCL_CC_CACHE=off "${compile[@]}" 2>here.log
    mv a.o here.o && mv a.d here.d && rm "$SYCL_CC_JOURNAL"
    in_work "${compile[@]}" 2>there.log
    jq -se 'map(select(.kind | test("-pass")).served) | unique == ["ran-remotely", "shared"]' "$SYCL_CC_JOURNAL"
    cmp a.o here.o
    cmp a.d here.d
    cmp there.log here.log
}

@test "SIGTERM and SIGINT leave no job in the queue" {
    ocloc_on_node "touch '$PWD/started'; sleep 300"
    local signal
    for signal in TERM INT; do
        rm -f started
        # The other steps then wait in the queue.
        SLURM_EXCLUSIVE='' SLURM_NODELIST=n1 nsenter -t "$(cat "$CLUSTER/network.server")" -n -u \
            env --default-signal=INT sycl-c++ "$SAMPLES/busy.o" 3>&- &
        await test -e started
        kill -$signal $!
        wait $! || true
        await queue_is_empty
    done
}

@test "a node that is killed in mid-step, and then a dead controller" {
    # Kills the step's own line of parents, up to the Slurm daemon that runs it.
    # shellcheck disable=SC2016 # The script expands these.
    ocloc_on_node 'line=$$ at=$$
        until grep -q slurmstepd /proc/$at/comm; do
            at=$(ps -o ppid= $at | tr -d " ") && [ "$at" -gt 1 ] && line="$at $line" || exit 1
        done
        kill -KILL $line'
    warns_once remote-run-failed "stopped answering" in_work
    served ran 3
    kill "$(cat "$CLUSTER/controller.server")"
    sycl-cc --cache-clear
    warns_once remote-run-failed controller in_work
}
