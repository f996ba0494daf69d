#!/usr/bin/env bats
# The remote cache, on nginx and on an S3 server.
# shellcheck disable=SC2030,SC2031 # Each test has its own environment.

load ../lib/common
load ../lib/kernels
load ../lib/manual
load ../lib/servers
load ../lib/sharing

setup_file() {
    isolate
    need_program curl openssl python3
    need_variable TEST_NGINX
    prepare_link
    start_nginx
}

teardown_file() { stop_servers "$SAMPLES"; }
setup() { start_test; }
teardown() { stop_servers "$PWD"; }

shares() {
    link
    served ran 3
    lacks sycl-cc:
    link
    served remote-hit 3
}

@test "a second machine gets the slow steps, also through the stand-ins, and counts them" {
    export SYCL_CC_REMOTE_CACHE=$HTTP/open/first
    shares
    [ "$(find "$SAMPLES/www/open/first" -type f | wc -l)" = 6 ]
    sycl-cc --time-report journal | grep "Remote: 3 hits"
    sycl-cc --cache-stats --json | jq -e '.remote_hits == 3 and .bytes_downloaded == .bytes_uploaded and .bytes_uploaded > 0'
    rm journal && sycl-c++ "$SAMPLES/busy.o"
    served hit 3
    SYCL_CC_GRAPH=off link
    served remote-hit 1
    run -0 sycl-cc --doctor
    has "remote-cache    ready"
}

@test "another install folder and another C library share, and another tool shows what differs" {
    export SYCL_CC_REMOTE_CACHE=$HTTP/open/folders SYCL_CC_VERBOSE=on
    local root
    root=$(dirname "$(dirname "$(command -v ocloc)")")
    link
    mkdir copy && cp -rs "$root"/* copy/ && rm copy/bin/ocloc
    sed "s,$root,$PWD/copy,g" "$root/bin/ocloc" >copy/bin/ocloc && chmod +x copy/bin/ocloc
    { cat "$root/usr/lib/x86_64-linux-gnu/libc.so.6" && echo patched; } >libc
    mv libc copy/usr/lib/x86_64-linux-gnu/libc.so.6
    PATH=$PWD/copy/bin:$PATH link
    served remote-hit 3
    NEO4J_PASSWORD=hunter2 link
    served remote-hit 3
    [[ $(grep 'remote key' <<<"$output") != *hunter2* ]]
    IGC_Mine=1 link
    served ran 2
    has "remote key: part of ocloc" " IGC_Mine=1"
}

@test "remote-cache-failed: TLS and netrc work, and the password shows nowhere" {
    export SYCL_CC_REMOTE_CACHE=$HTTPS/secret
    warns_once remote-cache-failed certificate
    export CURL_CA_BUNDLE=$SAMPLES/cert.pem
    echo 'machine 127.0.0.1 login ci password wrong' >"$HOME/.netrc"
    run -1 sycl-cc --doctor
    has "NOT READY" 401
    sed -i s/wrong/hunter2/ "$HOME/.netrc"
    sycl-cc --doctor
    shares
    SYCL_CC_REMOTE_CACHE=https://ci:hunter2@127.0.0.1/ run -1 sycl-cc --show-config
    has netrc
    lacks hunter2
}

@test "S3 works with the AWS variables, which reach no argv, message or journal" {
    need_variable TEST_WEED
    need_program strace
    start_s3
    export SYCL_CC_REMOTE_CACHE=s3://cache/team
    shares
    ASAN_OPTIONS=detect_leaks=0 SYCL_CC_VERBOSE=on link strace -f --seccomp-bpf -qq -s 999 -e trace=execve -o trace
    grep -q curl trace
    lacks hunter2
    run ! grep hunter2 trace journal <(sycl-cc --show-config)

    cp "$SAMPLES/busy.o" prog.o
    rm -r "$XDG_CACHE_HOME"
    follow "A CACHE FOR CI OR A TEAM"
    rm -r "$XDG_CACHE_HOME" journal
    follow "A CACHE FOR CI OR A TEAM"
    has "Remote: 3 hits"
    follow "When two machines do not share"
    grep ocloc key.txt

    AWS_SECRET_ACCESS_KEY=wrong warns_once remote-cache-failed 403
}

@test "damaged entries are built again, and replaced" {
    export SYCL_CC_REMOTE_CACHE=$HTTP/open/damaged
    local entries
    link
    entries=("$SAMPLES"/www/open/damaged/v3/*/*)
    cp "${entries[0]}" "${entries[1]}"
    truncate -s -100 "${entries[0]}"
    echo '<html>' | tee "${entries[@]:2}"
    shares
}

@test "read-only never uploads, and a full server still serves" {
    SYCL_CC_REMOTE_CACHE=$HTTP/open/untrusted SYCL_CC_REMOTE_READ_ONLY=on link
    [ ! -e "$SAMPLES/www/open/untrusted" ]
    SYCL_CC_REMOTE_CACHE=$HTTP/full warns_once remote-cache-failed 507
    SYCL_CC_REMOTE_CACHE=$HTTP/open/seed link
    cp -r "$SAMPLES/www/open/seed" "$SAMPLES/www/full"
    SYCL_CC_REMOTE_CACHE=$HTTP/full link
    served remote-hit 3
}

@test "a server that is down or hangs is met once" {
    SYCL_CC_REMOTE_CACHE=http://127.0.0.1:$(free_port) warns_once remote-cache-failed connect
    export SYCL_CC_REMOTE_CACHE=$HTTP/slow
    warns_once remote-cache-failed "too slow"
    jq -se 'all(.waited_us == null)' journal
}

@test "a server that hangs gets one round of requests, however many images a link has" {
    {
        echo "$LAUNCH"
        echo 'template <int N> class number; template <int N> void run(int *p) {
            launch<number<N>>([=] { *p = N; }); if constexpr (N > 1) run<N - 1>(p); }
            int main() { int n; run<24>(&n); }'
    } >many.cpp
    SYCL_CC_PROFILE=pvc SYCL_CC_REMOTE_CACHE=$HTTP/slow/many run -0 sycl-c++ -fsycl-device-code-split=per_kernel many.cpp
    served ran 24
    has "too slow"
    # curl has 16 requests open at once, and may start one more as the first fails.
    await grep -q /slow/many "$SAMPLES/access.log"
    [ "$(grep -c /slow/many "$SAMPLES/access.log")" -le 17 ]
}

@test "a download that crawls is given up" {
    export SYCL_CC_REMOTE_CACHE=$HTTP/crawl
    link
    truncate -s 200K "$SAMPLES"/www/crawl/v3/*/*
    warns_once remote-cache-failed "too slow"
}

@test "a server that is slow to store gets no more uploads, and still serves" {
    export SYCL_CC_REMOTE_CACHE=$HTTP/queue
    link
    has "[remote-cache-failed]" "the uploads took"
    link
    lacks sycl-cc:
    served remote-hit 3
    rm -r "$SAMPLES/www/queue"
    link
    [ ! -e "$SAMPLES/www/queue" ]
}

@test "a project's file cannot name a server or an engine" {
    printf 'remote-cache: %s\nremote-run: touch ran\n' "$HTTP/open/project" >.sycl-cc.yaml
    link
    has "'remote-cache' is not used" "'remote-run' is not used"
    [ ! -e ran ]
    [ ! -e "$SAMPLES/www/open/project" ]
}
