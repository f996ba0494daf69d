#!/usr/bin/env bats
# The remote cache, for links, on nginx, Apache and an S3 server. remote-compiles.bats has the passes.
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
    jq -se 'map(select(.tool | test("llvm-link|post-link"))) | length > 3 and all(.served == "remote-hit")' journal
    sycl-cc --time-report journal | grep "Remote: [0-9]* hits"
    sycl-cc --cache-stats --json | jq -e '.remote_hits > 3 and .bytes_downloaded > 0 and .bytes_uploaded > 0'
    rm journal && sycl-c++ "$SAMPLES/busy.o"
    served hit 3
    SYCL_CC_GRAPH=off link
    served remote-hit 1
    run -0 sycl-cc --doctor
    has "remote-cache    ready"
}

@test "another install folder shares, and another library or variable shows what differs" {
    export SYCL_CC_REMOTE_CACHE=$HTTP/open/folders SYCL_CC_VERBOSE=on
    local root
    root=$(dirname "$(dirname "$(command -v ocloc)")")
    link
    cp -a "$root" copy
    sed "s,$root,$PWD/copy,g" "$root/bin/ocloc" >copy/bin/ocloc && chmod +x copy/bin/ocloc
    PATH=$PWD/copy/bin:$PATH link
    served remote-hit 3
    echo patched >>copy/usr/lib/x86_64-linux-gnu/libc.so.6
    PATH=$PWD/copy/bin:$PATH link
    served ran 2
    NEO4J_PASSWORD=hunter2 link
    served remote-hit 3
    lacks hunter2
    IGC_Mine=1 link
    served ran 2
    has "cache: part of ocloc" " IGC_Mine=1"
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
    no_proxy='' NO_PROXY='' https_proxy=odd://ci:hunter2@127.0.0.1:1 run -1 sycl-cc --doctor
    lacks hunter2
}

@test "the libcurl of RHEL 9 and that of Ubuntu 22.04 share through S3 and nginx" {
    need_variable TEST_WEED TEST_CURL_RHEL TEST_CURL_UBUNTU
    start_s3
    local library server
    for library in "$TEST_CURL_RHEL" "$TEST_CURL_UBUNTU"; do
        rm -rf old && mkdir old && ln -s "$library" old/libcurl.so.4
        ldd "$library" | grep -o "$(dirname "$library")/\S*" | xargs ln -s -t old
        for server in 's3://cache/c++ team=1' "$HTTP/open/old"; do
            export SYCL_CC_REMOTE_CACHE=$server/${library//[^0-9]/}
            LD_LIBRARY_PATH=$PWD/old:$LD_LIBRARY_PATH shares
        done
        LD_LIBRARY_PATH=$PWD/old:$LD_LIBRARY_PATH LD_DEBUG=libs run -0 sycl-cc --doctor
        has "calling init: $PWD/old/libcurl.so.4"
    done
}

@test "S3 works with the AWS variables, which reach no argv, message or journal" {
    need_variable TEST_WEED
    need_program strace
    start_s3
    export SYCL_CC_REMOTE_CACHE='s3://cache/c++ team=1'
    shares
    ASAN_OPTIONS=detect_leaks=0 SYCL_CC_VERBOSE=on link strace -f --seccomp-bpf -qq -s 999 -e trace=execve -o trace
    grep -q "/ld" trace
    lacks hunter2
    run ! grep hunter2 trace journal <(sycl-cc --show-config)

    cp "$SAMPLES/busy.cpp" prog.cpp
    rm -r "$XDG_CACHE_HOME"
    follow "A CACHE FOR CI OR A TEAM"
    rm -r "$XDG_CACHE_HOME" journal
    follow "A CACHE FOR CI OR A TEAM"
    has "Remote: "
    served remote-hit 3
    jq -se 'map(select(.kind | test("-pass"))) | length == 4 and all(.served == "remote-hit")' journal
    follow "When two machines do not share"
    grep ocloc key.txt

    AWS_ENDPOINT_URL=http://ci:hunter2@127.0.0.1:1 run -1 sycl-cc --doctor
    has "AWS_ENDPOINT_URL must be"
    lacks hunter2
    AWS_SECRET_ACCESS_KEY=wrong warns_once remote-cache-failed 403
}

@test "damaged entries are built again, and replaced" {
    export SYCL_CC_REMOTE_CACHE=$HTTP/open/damaged
    local entries
    link
    entries=("$SAMPLES"/www/open/damaged/v4/*/*)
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
    await grep -q /slow "$SAMPLES/access.log"
    [ "$(grep -c /slow "$SAMPLES/access.log")" -le 16 ]
}

@test "a download that crawls is given up" {
    export SYCL_CC_REMOTE_CACHE=$HTTP/crawl
    link
    truncate -s 500K "$SAMPLES"/www/crawl/v4/*/*
    warns_once remote-cache-failed "too slow"
}

@test "a server that is slow to store gets no more uploads, and still serves" {
    export SYCL_CC_REMOTE_CACHE=$HTTP/queue
    link
    has "[remote-cache-failed]" "cannot write"
    SYCL_CC_REMOTE_CACHE=$HTTP/open/for-queue link
    mkdir -p "$SAMPLES/www/queue" && cp -r "$SAMPLES"/www/open/for-queue/* "$SAMPLES/www/queue"
    link
    lacks sycl-cc:
    served remote-hit 3
    rm -r "$SAMPLES/www/queue"
    link
    [ ! -e "$SAMPLES/www/queue" ]
}

@test "Apache's mod_dav gets its folders made, by the doctor too, and a path is escaped" {
    need_program /usr/sbin/apache2
    start_apache
    export SYCL_CC_REMOTE_CACHE="$DAV/a team/c++%3D"
    sycl-cc --doctor
    shares
    [ -d "$DAV_FOLDER/www/a team/c++=/v4" ]
    rm -r "$DAV_FOLDER"
}

@test "the doctor fails where a build's uploads would, for their size or their bytes" {
    SYCL_CC_REMOTE_CACHE=$HTTP/small run -1 sycl-cc --doctor
    has "NOT READY" 413
    start_odd_server --damage
    SYCL_CC_REMOTE_CACHE=$ODD run -1 sycl-cc --doctor
    has "does not give back"
}

@test "a 503 is tried again, and bazel-remote's layout has only its paths" {
    start_odd_server --busy 1 --bazel
    export SYCL_CC_REMOTE_CACHE=bazel+$ODD/team
    shares
    grep -q "PUT.* 503" "$ODD_LOG"
    SYCL_CC_REMOTE_CACHE=$ODD/team warns_once remote-cache-failed 400
}

@test "a redirect is followed, and another server gets no credentials" {
    start_odd_server
    local second=$ODD_LOG
    start_odd_server --redirect "$ODD"
    echo 'machine 127.0.0.1 login ci password hunter2' >"$HOME/.netrc"
    SYCL_CC_REMOTE_CACHE=$ODD/web shares
    AWS_ENDPOINT_URL=$ODD AWS_ACCESS_KEY_ID=id AWS_SECRET_ACCESS_KEY=secret AWS_SESSION_TOKEN=ticket \
        SYCL_CC_REMOTE_CACHE=s3://bucket sycl-cc --doctor
    grep -q "307 Basic" "$ODD_LOG"
    grep -q "307 AWS4.* ticket" "$ODD_LOG"
    grep -q "GET /bucket.* 200$" "$second"
    run ! grep -E "Basic|AWS4|ticket" "$second"
}

@test "a server that answers, but costs more than it saves, is left alone" {
    start_odd_server --delay 3
    SYCL_CC_REMOTE_READ_ONLY=on SYCL_CC_REMOTE_CACHE=$ODD warns_once remote-cache-failed "more than they are worth"
    jq -se 'all(.waited_us == null)' journal
}

@test "a project's file cannot name a server or an engine" {
    printf 'remote-cache: %s\nremote-run: touch ran\n' "$HTTP/open/project" >.sycl-cc.yaml
    link
    has "'remote-cache' is not used" "'remote-run' is not used"
    [ ! -e ran ]
    [ ! -e "$SAMPLES/www/open/project" ]
}
