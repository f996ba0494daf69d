#!/usr/bin/env bats
# The rules, --explain-log, --explain, --list-diagnostics, and the report after a failed call.

load ../lib/common

setup() {
    isolate
    need_program jq
    LOGS=$ROOT/tests/logs
    RULES=$XDG_CONFIG_HOME/sycl-cc/rules
    mkdir -p "$RULES"
}

# The codes found in standard input, on one line.
codes() {
    { sycl-cc --explain-log - --json || true; } | jq -r '[.findings[].code] | join(" ")'
}

# Each log, passed through the given filter, has the name of its folder as its first finding.
every_log_is_explained() {
    local log
    for log in "$LOGS"/*/*; do
        # No tool reshapes a log that Spack has wrapped.
        [[ $1 == cat || $log != *spack-wrapped* ]] || continue
        echo "\"${log#"$LOGS"/}\""
        "$@" <"$log" | { sycl-cc --explain-log - --json || true; }
    done >results.json
    jq -rn 'inputs as $log | (input.findings[0].code // "none") as $got
            | select($log | startswith($got + "/") | not) | "\($log): \($got)"' results.json >wrong
    cat wrong
    [ -s results.json ] && [ ! -s wrong ]
}

no_ocloc() {
    echo 'llvm-foreach: No such file or directory'
    echo 'icpx: error: gen compiler command failed with exit code 1 (use -v to see invocation)'
}

# A compiler that runs the script on standard input.
fake_compiler() {
    {
        cat <<'END'
#!/bin/bash
case " $* " in
*" --version "*) echo 'Intel(R) oneAPI DPC++/C++ Compiler 2025.3.2 (2025.3.2.20260112)'; exit ;;
*" -### "*) exit 0 ;;
esac
END
        cat
    } >icpx
    chmod +x icpx
    touch a.cpp
    export SYCL_CC_COMPILER=$PWD/icpx SYCL_CC_CHECK=off SYCL_CC_GRAPH=off SYCL_CC_CACHE=off
}

# A link that runs the script on standard input as ptxas, on $1 images of two kernels each.
fake_link() {
    mkdir -p cuda/bin cuda/nvvm/libdevice cuda/include
    touch cuda/nvvm/libdevice/libdevice.10.bc
    { echo '#!/bin/bash' && cat; } >cuda/bin/ptxas
    chmod +x cuda/bin/ptxas
    fake_compiler <<'END'
for word; do [[ $word == -B* ]] && tools=${word#-B}; done
for ((n = 1; n <= IMAGES; n++)); do
    image="$TMPDIR/image $n.s"
    printf '.version 8.0\n.target sm_90\n' >"$image"
    printf '.weak .entry _ZTS4TileILi%dEE()\n{\n}\n.weak .entry _ZTS4Fine()\n{\n}\n' "$n" >>"$image"
    "$tools/ptxas" --gpu-name sm_90 --output-file "$TMPDIR/out.o" "$image"
    rm "$image"
done
echo 'icpx: error: ptxas command failed with exit code 255 (use -v to see invocation)' >&2
exit 255
END
    export IMAGES=$1 SYCL_CC_PROFILE=sm_90 SYCL_CC_CUDA_PATH=$PWD/cuda
}

@test "every shipped rule is valid, and has a fix and an explanation" {
    SYCL_CC_RULE_PATH=$ROOT/configs/rules run --separate-stderr -0 sycl-cc --list-diagnostics
    [ -z "${stderr?}" ]
    [ "${#lines[@]}" = "$(cat "$ROOT"/configs/rules/*.yaml | grep -c '^ *- code: ')" ]
    while read -r code _; do sycl-cc --explain "$code" --json; done <<<"$output" >all.json
    run -0 jq -r 'select((.explanation | length) == 0 or (.fixes | length) == 0) | .code' all.json
    echo "incomplete: $output"
    [ -z "$output" ]
    # A blank that is not filled in stays as it is, or turns into its name in capitals.
    jq -r '.fixes[]' all.json >fixes
    run -1 grep -E '\{install:|\<(OCLOC|COMPILER)\>' fixes
    grep -oh '{install:[^}]*' "$ROOT"/configs/rules/*.yaml | cut -d: -f2 | sort -u >packages
    [ -s packages ]
    run -1 grep -vxFf <(grep -o '^[a-z][^:]*' "$ROOT/configs/packages.yaml") packages
}

@test "every rule has a log, or a test that names its code" {
    sycl-cc --list-diagnostics --json | jq -r '.[] | "\(.code) \(.matches_logs)"' >rules
    while read -r code matches; do
        # Only a live failure can show that the host pass accepts a source, or what the headers hold.
        if [[ $matches == true && $code != @(device-pass-only|sycl-name-moved|sycl-name-now-template) ]]; then
            compgen -G "$LOGS/$code/*" >/dev/null || echo "no log: $code"
        else
            grep -rqw --include='*.bats' -e "$code" "$ROOT/tests" || echo "no test: $code"
        fi
    done <rules >untested
    cat untested
    [ -s rules ] && [ ! -s untested ]
}

@test "a rule is fix-tried exactly when a test with real tools is named after it" {
    /usr/bin/python3 -c 'import yaml' || missing python3-yaml
    /usr/bin/python3 - "$ROOT" <<'END'
import glob, re, sys, yaml
rules = [rule for name in glob.glob(sys.argv[1] + '/configs/rules/*.yaml') for rule in yaml.safe_load(open(name))['rules']]
titles = [title for name in glob.glob(sys.argv[1] + '/tests/real/*.bats')
          for title in re.findall(r'^@test "([^:"]*)', open(name).read(), re.M)]
tested = {code for title in titles for code in title.split(', ')}
wrong = [rule['code'] for rule in rules if (rule.get('evidence') == 'fix-tried') != (rule['code'] in tested)]
sys.exit(' '.join(wrong) or 0)
END
}

@test "each log gets its rule first, and logs without a SYCL failure get nothing" {
    every_log_is_explained cat
}

@test "the same with colours and terminal links" {
    every_log_is_explained sed -E 's/(error|warning):/\x1b[0;1;31m&\x1b(B\x1b[m\x1b[K/g
        s/ /\x1b[1m /3; s|^|\x1b]8;;file:///a\x07|'
}

@test "the same with CRLF and a byte-order mark" {
    every_log_is_explained sed '1s/^/\xef\xbb\xbf/; s/$/\r/'
}

@test "the same with CI timestamps" {
    every_log_is_explained sed 's/^/2026-03-01T10:11:12.1234567Z /'
}

@test "the same with ninja's progress and a container's prefix" {
    every_log_is_explained sed '1s|^|[3/9] Linking app\r|; s/^/#12 3.401 /'
}

@test "a finding gives its line, cause and fix on standard output, with exit status 1" {
    { seq 6 && no_ocloc; } >build.log
    run --separate-stderr -1 sycl-cc --explain-log build.log
    [[ ${lines[0]} == 'sycl-cc: error: '*' [ocloc-missing]' ]]
    has '  why: ' '  fix: ' '  or:  ' '  more: sycl-cc --explain ocloc-missing'
    [[ ${lines[1]} == '  line '[78]': '* ]]
    lacks backend-step-failed $'\e'
    [ "${#lines[@]}" -le 10 ]
}

@test "a clean log exits 0, and an unreadable one 2" {
    run --separate-stderr -0 sycl-cc --explain-log /dev/null
    [ -z "$output" ]
    run -2 sycl-cc --explain-log absent.log
    has 'absent.log: No such file'
    run -2 sycl-cc --explain-log .
    has 'Is a directory'
}

@test "the causes of one line are ranked" {
    run -1 sycl-cc --explain-log - <<<'  what():  No kernel named _ZTS5Saxpy was found'
    has 'code for Saxpy' '1 of 2 possible causes' '2 of 2 possible causes'
}

@test "a repeated cause is reported once, with the other symbols" {
    for name in __muldc3 __muldc3 __divdc3; do
        echo "ptxas fatal   : Unresolved extern function '$name'"
    done >build.log
    run -1 sycl-cc --explain-log build.log --json
    [ "$(jq -c '[.findings[] | .code, .line, .also]' <<<"$output")" = \
        '["nvptx-complex-math",1,["__divdc3"]]' ]
}

@test "our own reports are recognised, and their advice is not taken for more failures" {
    for log in "$LOGS"/*/*; do
        sycl-cc --explain-log "$log" | grep -v '^  line ' >report || continue
        cat report >>reports
        [ "$(codes <report | xargs -n1 | sort)" = \
            "$(sed -n 's/^sycl-cc: error: .*\[\(.*\)\]$/\1/p' report | sort)" ] || echo "$log"
    done >wrong 2>/dev/null
    cat wrong
    [ ! -s wrong ]
    [ "$(grep -c '^sycl-cc: error: .*\]$' reports)" -gt 100 ]
}

@test "a failure is found wherever it lies across the scanner's blocks" {
    for blank in $(seq 294780 13 294920) 327670 557000 3000000; do
        { yes '' | head -n "$blank" && no_ocloc && yes | head -n 50000; } >build.log
        run -1 sycl-cc --explain-log build.log --json
        [ "$(jq -r '.findings[] | "\(.code) \(.line - '"$blank"' | . == 1 or . == 2)"' <<<"$output")" = \
            'ocloc-missing true' ]
    done
}

@test "a failure is found in a giant line, in binary junk and among near misses" {
    message='error: SYCL kernel cannot call a virtual function'
    filler() { head -c 2000000 /dev/zero | tr '\0' "$1"; }
    { filler x && printf ' %s ' "$message" && filler '\377'; } >build.log
    run -1 sycl-cc --explain-log build.log
    has kernel-virtual-call "$message"
    [ "${#output}" -lt 2000 ]
    [ "$({ gzip <"$BUILD/bin/sycl-cc" && echo && echo "$message"; } | codes)" = \
        kernel-virtual-call ]
    [ "$({ yes 'llvm-foreach: No such file or directory' | head -n 30000 && no_ocloc; } | codes)" = \
        ocloc-missing ]
}

@test "a user's rule uses near, unless, seen, captures, rank and hides" {
    cat >"$RULES/site.yaml" <<'END'
rules:
  - code: site-quota
    summary: "{user} is over quota on {disk}"
    fix: ["write to {absent}", "run cleanup {disk}"]
    hides: site-symptom
    match:
      - {text: "over quota", pattern: '(?<user>\w+) over', near: 'disk (?<disk>\w+)',
         unless: pretend, within: 2, seen: [cluster]}
  - {code: site-symptom, summary: symptom, match: [{text: "write failed"}]}
  - {code: site-rare, summary: rare, rank: 10, match: [{text: "write failed"}]}
  - {code: site-early, summary: early, severity: warning, match: [{text: "nearly full"}]}
END
    run -1 sycl-cc --explain-log - <<<$'write failed\nann over quota\n\ndisk home\ncluster'
    has 'ann is over quota on home [site-quota]' '  fix: run cleanup home'
    lacks site-symptom 'write to'
    [ -z "$(codes <<<$'ann over quota\n\n\ndisk home\ncluster')" ]
    [ -z "$(codes <<<$'pretend\nann over quota\ndisk home\ncluster')" ]
    [ -z "$(codes <<<$'ann over quota\ndisk home')" ]
    [ "$(codes <<<$'nearly full\nwrite failed')" = 'site-symptom site-rare site-early' ]
}

@test "a rule on the rule path replaces the shipped one, but not in the manual" {
    mkdir site
    echo 'rules: [{code: ocloc-missing, summary: no ocloc, fix: module load gpu,
                   match: [{text: gen compiler}]}]' >site/ocloc.yaml
    sycl-cc --list-diagnostics --man >shipped.7
    export SYCL_CC_RULE_PATH=$PWD/site
    run -1 sycl-cc --explain-log <(no_ocloc)
    has 'fix: module load gpu'
    lacks intel-ocloc
    sycl-cc --list-diagnostics --man | cmp - shipped.7
}

@test "mistakes in rule files are located, and the other rules still work" {
    printf 'rules:\n  - code: a\n    sumary: b\n' >"$RULES/key.yaml"
    printf 'rules:\n  - {code: b, summary: b, match: [{text: abcd, near: "("}]}\n' >"$RULES/regex.yaml"
    printf 'rules:\n  - {code: c, summary: c, match: [{text: abc, within: 51}]}\n' >"$RULES/short.yaml"
    printf 'rules: [\n' >"$RULES/syntax.yaml"
    run -1 sycl-cc --explain-log <(no_ocloc)
    has "key.yaml:3:5: unfamiliar key 'sumary'; did you mean 'summary'?" \
        "regex.yaml:2:54: 'near' is not a regular expression" "short.yaml:2:42: 'text' must be" \
        "'within' must be a number from 0 to 50" syntax.yaml:2: '[ocloc-missing]'
}

@test "advice names this distribution's package" {
    grep -qx ID=debian /etc/os-release || skip 'the expected text is for Debian'
    run -0 sycl-cc --explain amd-lld-missing
    has 'apt install lld'
    run -0 sycl-cc --list-diagnostics --man
    lacks 'apt install lld'
}

@test "--explain gives the long form, and suggests a code" {
    run -0 sycl-cc --explain '[ocloc-missing]'
    has 'fix: ' 'needs ocloc but no GPU'
    run -2 sycl-cc --explain oclock-missing
    has "did you mean 'ocloc-missing'?"
}

@test "the manual page is clean and holds every code" {
    need_program mandoc
    sycl-cc --list-diagnostics --man >page.7
    mandoc -Tlint page.7
    [ "$(grep -c '^\.SS [a-z]' page.7)" = "$(sycl-cc --list-diagnostics | wc -l)" ]
}

@test "colour follows the setting" {
    SYCL_CC_COLOR=always NO_COLOR=1 run -1 sycl-cc --explain-log <(no_ocloc)
    has $'\e[1;31merror:'
    need_program script
    no_ocloc >build.log
    TERM=xterm NO_COLOR='' run script -qc 'sycl-cc --explain-log build.log' /dev/null
    has $'\e[1;31merror:'
    TERM=xterm NO_COLOR=1 run script -qc 'sycl-cc --explain-log build.log' /dev/null
    has 'error: '
    lacks $'\e'
}

@test "a failed call keeps its output and status, even with megabytes of it and a bad rule file" {
    fake_compiler <<'END'
yes 'warning: unused variable' | head -n 100000 >&2
echo 'a.cpp:3:5: error: SYCL kernel cannot call a virtual function' >&2
exit 3
END
    echo 'rules: 7' >"$RULES/bad.yaml"
    status=0
    sycl-cc -c a.cpp 2>err || status=$?
    [ "$status" = 3 ]
    run -0 tail -n +100001 err
    [[ ${lines[0]} == a.cpp:3:5:* ]]
    has 'bad.yaml:1:8' '[kernel-virtual-call]'
}

@test "a link that had -fsycl is not told to add it" {
    fake_compiler <<'END'
echo "a.cpp:(.text+0x1): undefined reference to \`sycl::_V1::handler::finalize()'" >&2
exit 1
END
    run -1 sycl-c++ a.cpp
    has '[sycl-version-mismatch]'
    lacks fsycl-missing-at-link 'possible causes'
}

@test "a warning avoids the phrases by which CMake fails a flag check" {
    fake_compiler <<<'echo "beware" >&2; exit 1'
    echo 'rules: [{code: w, severity: warning, summary: "option -x is not supported",
                   fix: "drop the unknown option, or the unrecognized option",
                   match: [{text: beware}]}]' >"$RULES/w.yaml"
    run -1 sycl-cc -c a.cpp
    has 'option -x is unsupported [w]'
    lacks 'warning: option' 'not supported' 'unknown ' 'unrecognized '
}

@test "an unknown backend failure gets the step report, once for many images" {
    fake_link 12 <<'END'
echo "ptxas $5, fatal: tangled $(grep -o '_ZTS4Tile\w*' "$5")" >&2
exit 255
END
    run -255 sycl-cc a.cpp
    has 'target:    nvptx64-nvidia-cuda (sm_90)' 'ptxas exited with 255: the assembly failed' \
        '12 images failed this way' 'Tile<1>, Tile<2>, Tile<3>, Tile<4> and 8 more'
    lacks Fine 'through sycl-cc'
    [ "$(grep -c '\[backend-step-failed\]' <<<"$output")" = 1 ]
    run -255 sh -c "$(sed -n 's/^  reproduce: //p' <<<"$output")"
    has 'tangled _ZTS4TileILi1EE'
    run -0 stat -c %a "$XDG_CACHE_HOME"/sycl-cc/failures/*
    [ "$output" = 700 ]
}

@test "a killed tool is explained, with all the kernels of its image" {
    fake_link 1 <<<'kill -KILL $$'
    run -255 sycl-cc a.cpp
    has '[backend-out-of-memory]' 'signal 9' 'it said:   nothing' \
        'Tile<1>, Fine (the tool does not say which)'
    lacks backend-step-failed
}

@test "different failures are reported apart" {
    fake_link 2 <<'END'
[[ $5 == *1.s ]] && echo "ptxas fatal   : Unresolved extern function '__muldc3'" || echo 'odd'
exit 255
END
    run -255 sycl-cc a.cpp
    has '[nvptx-complex-math]' '[backend-step-failed]' 'it said:   odd'
    lacks 'images failed'
}

@test "kept inputs count towards the cache's size, and go elsewhere when it is not private" {
    fake_link 1 <<<'exit 255'
    kept=$XDG_CACHE_HOME/sycl-cc/failures
    mkdir -p "$kept/old"
    chmod 700 "$kept"
    head -c 200000 /dev/urandom >"$kept/old/input1.s"
    touch -d yesterday "$kept/old"
    rm -f "$kept/../v2/counters"
    SYCL_CC_CACHE_SIZE=100k run -255 sycl-cc a.cpp
    has "$kept/ptxas-"
    [ -s "$(echo "$kept"/ptxas-*/input1.s)" ]
    [ ! -e "$kept/old" ]
    chmod 755 "$kept"
    run -255 sycl-cc a.cpp
    has "$XDG_RUNTIME_DIR/"
}

@test "the same when pasted from a web page, or indented by pip" {
    every_log_is_explained sed "s/&/\&amp;/g; s/</\&lt;/g; s/>/\&gt;/g; s/'\([^']*\)'/‘\1’/g; s/ /\xc2\xa0/2; s/^/      /"
}

@test "the same when Spack wraps it" {
    # shellcheck disable=SC2016 # awk reads this.
    every_log_is_explained awk '{
        printf "  >> %-4d   %s\n", 100 + NR, substr($0, 1, 67)
        for (at = 68; at <= length($0) && at < 250; at += 67)
            printf "            %s\n", substr($0, at, at > 200 ? length($0) : 67)
    }'
}

@test "advice agrees with what the log shows" {
    local missing='./app: error while loading shared libraries: libsycl.so.7: cannot open shared object file'
    run -1 sycl-cc --explain-log - <<<"$missing"
    has "source the setvars.sh of oneAPI 2024"
    run -1 sycl-cc --explain-log - <<<$':: oneAPI environment initialized ::\n'"$missing"
    has "[sycl-runtime-of-another-release]" "oneAPI 2024"
    lacks "setvars.sh"
    run -1 sycl-cc --explain-log - <<<"a.cpp:1:2: error: no member named 'work_group_memory' in namespace 'sycl::ext::oneapi'"
    has "newer than 2024.2"
    run -0 sycl-cc --explain-log - <<<"a.cpp:1:2: error: no member named 'qeueu' in namespace 'sycl'"
}

@test "a specific line outranks an error code, and a code alone asserts nothing" {
    echo 'what(): level_zero backend failed with error: 40 (UR_RESULT_ERROR_OUT_OF_RESOURCES)' >log
    run -1 sycl-cc --explain-log log
    has "error: possibly: " "[device-out-of-resources]" "to decide: dmesg"
    echo 'Total size of kernel arguments exceeds limit! Total arguments size: 4096, limit: 2048' >>log
    run -1 sycl-cc --explain-log log --json
    jq -e '.findings | map([.code, .certain]) == [["kernel-arguments-too-large", true]]' <<<"$output"
}
