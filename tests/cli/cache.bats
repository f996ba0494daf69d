#!/usr/bin/env bats
# The cache of device-link steps, through the stand-ins and fake tools.
# shellcheck disable=SC2016,SC2030,SC2031,SC2154 # Scripts expand in the fake tools; bats sets $stderr.

load ../lib/common
load ../lib/backend

setup() {
    isolate
    need_program zstd
    fake_tool ocloc
    TOOLS=$BATS_TEST_TMPDIR/tools CACHE=$XDG_CACHE_HOME/sycl-cc
    echo kernel >in.spv
}

# Prints the files of the store that hold the text $1 once they are unpacked.
entries_with() {
    local file
    for file in "$CACHE"/v2/?/?/*; do
        if tail -n +2 "$file" | zstd -dcq | grep -aq "$1"; then echo "$file"; fi
    done
}

# Prints $1 bytes of text that compress to about three quarters.
noise() { head -c "$1" <(base64 -w0 /dev/urandom); }

stored_bytes() { find "$CACHE"/v2/? -type f -exec cat {} + | wc -c; }

cpu_aot() { "$STANDINS/opencl-aot" "-o=$PWD/out.bin" --device=cpu "$PWD/in.spv" "$@"; }

# The command runs the tool the first time and not the second.
misses_then_hits() {
    local before
    before=$(wc -l <"$RUNS")
    "$@" && ran $((before + 1)) && rm out.bin && "$@" && ran $((before + 1)) && [ -s out.bin ]
}

@test "a hit writes the output and replays each stream" {
    TOOL_DOES='echo "2 kernels"; echo "warning: spills" >&2' aot
    rm out.bin
    run -0 --separate-stderr aot
    ran 1
    [ "$(cat out.bin)" = 'image of kernel' ]
    [ "$output" = '2 kernels' ]
    [ "$stderr" = 'warning: spills' ]
}

@test "another build folder, other temp names and a copy of the tool elsewhere all hit" {
    aot
    mkdir 'other, folder' && cd 'other, folder'
    cp ../in.spv a-1f3c.spv
    fake_tool ocloc "$PWD/moved"
    IN=$PWD/a-1f3c.spv OUT=$PWD/b-77.out aot
    ran 1
    cmp b-77.out ../out.bin
}

@test "the key holds the input, the device and the options" {
    misses_then_hits aot
    echo edited >in.spv
    misses_then_hits aot
    [ "$(cat out.bin)" = 'image of edited' ]
    DEVICE=dg1 misses_then_hits aot
    misses_then_hits aot -options -g
    misses_then_hits aot -options '-g -cl-opt-disable'
}

@test "the key holds a file that an option names, but not a word that is a file by chance" {
    echo one >extra
    misses_then_hits aot -options "-table=$PWD/extra"
    echo two >extra
    misses_then_hits aot -options "-table=$PWD/extra"
    misses_then_hits aot
    cp /bin/true pvc
    aot
    ran 3
}

@test "the key holds the script, the program behind it and the libraries that it loads" {
    need_program cc
    misses_then_hits aot
    echo '# edited' >>"$TOOLS/ocloc"
    misses_then_hits aot
    echo edited >>"$TOOLS/ocloc-1.0"
    misses_then_hits aot
    sed -i "s|^exec|LD_PRELOAD=$PWD/libigc.so exec|" "$TOOLS/ocloc"
    for version in 1 2; do
        cc -shared -fPIC -xc - -o libigc.so <<<"int version = $version;"
        misses_then_hits aot
    done
}

@test "the key holds the tool's variables, less the local ones" {
    misses_then_hits aot
    IGC_ForceOCLSIMDWidth=16 misses_then_hits aot
    IGC_ForceOCLSIMDWidth=32 misses_then_hits aot
    NEO_CACHE_DIR=/elsewhere UNRELATED=1 aot
    ran 3
}

@test "a result depends on the files and variables that its tool really asked for" {
    export TOOL_DOES='for file in settings "${0%/*}/tables"; do [ ! -e "$file" ] || content=$content$(text_of "$file"); done'
    misses_then_hits aot
    for version in 1 2; do
        echo "$version" >settings && misses_then_hits aot
        echo "$version" >"$TOOLS/tables" && misses_then_hits aot
    done
    touch unread "$TOOLS/unread"
    aot
    ran 5
    # What lies beside the tool moves with it.
    cp -a "$TOOLS" moved && PATH=$PWD/moved:$PATH aot
    ran 5
    echo 3 >moved/tables && PATH=$PWD/moved:$PATH misses_then_hits aot
    [ "$(cat out.bin)" = 'image of kernel23' ]
    # But not if a variable names it.
    export IGC_Table=$TOOLS/tables TOOL_DOES='content=$(text_of "$IGC_Table")'
    misses_then_hits aot
    cp "$TOOLS/tables" moved && echo 4 >"$TOOLS/tables"
    PATH=$PWD/moved:$PATH aot
    [ "$(cat out.bin)" = 'image of 4' ]
}

@test "a step that writes a further file, or reads what we cannot compare, is not stored" {
    local does
    for does in ': >log' ': >"$out.log"' 'read -r line </proc/uptime' 'cd .'; do
        TOOL_DOES=$does SYCL_CC_VERBOSE=on run -0 aot
        has 'cache: bypass for ocloc'
    done
    ran 4
}

@test "what a script does before its tool counts only by the call that comes of it" {
    sed -i 's|^exec|echo run >>script.log; cd .; exec|' "$TOOLS/ocloc"
    misses_then_hits aot
}

@test "a script sees none of the variables by which its tool is recorded" {
    need_program cc
    cc -shared -xc /dev/null -o fix.so
    sed -i 's|^exec|echo "$LD_PRELOAD$LD_DEBUG" >>seen; export LD_PRELOAD=${LD_PRELOAD-'"$PWD"'/fix.so}; exec env|' "$TOOLS/ocloc"
    TOOL_DOES='content=${LD_PRELOAD##*/}' misses_then_hits aot
    [ "$(cat out.bin)" = 'image of fix.so' ]
    run -1 grep . seen
}

@test "the key holds this CPU unless one is chosen" {
    fake_tool opencl-aot
    misses_then_hits cpu_aot
    SYCL_CC_VERBOSE=on run -0 cpu_aot
    has 'hit for opencl-aot' 'tied to this CPU'
    SYCL_CC_VERBOSE=on run -0 cpu_aot -march=avx2
    has 'miss for opencl-aot'
    lacks 'tied to this CPU'
}

@test "failures, floods of output and cache: off store nothing" {
    TOOL_DOES='echo half >"$out"; exit 245' run -245 aot
    TOOL_DOES='head -c 2000000 /dev/zero' aot | wc -c >printed
    [ "$(cat printed)" -eq 2000000 ]
    SYCL_CC_CACHE=off aot
    misses_then_hits aot
    SYCL_CC_CACHE=off aot
    ran 5
}

@test "an empty output is not stored" {
    TOOL_DOES=': >"$out"; exit 0' aot
    misses_then_hits aot
}

@test "a step that may write other files than its one output is not cached" {
    for _ in 1 2; do
        aot -output "$PWD/second.bin"
        "$STANDINS/ocloc" -output "$PWD/out.bin" -file "$PWD/in.spv" -spirv_input -device pvc
    done
    ran 4
}

@test "--cache-stats counts hits, misses, time saved and each reason to bypass" {
    TOOL_DOES='sleep 0.1' misses_then_hits aot
    aot -gen_file
    aot -gen_file
    IGC_ShaderDumpEnable=1 aot
    DEVICE=zzz run -223 aot
    OUT=/dev/null aot
    sed -i 's/"$0-1.0"/bash/' "$TOOLS/ocloc"
    aot
    ran 6
    run -0 sycl-cc --cache-stats
    has "$CACHE" 'hits:       1' 'misses:     1' 'bypassed:   6' '2  ocloc: option -gen_file' \
        '1  ocloc: variable IGC_ShaderDumpEnable' 'its probe failed' 'its output is not one regular file' \
        'a script hides the real program'
    lacks 'time saved: 0.0 s'
    run -0 sycl-cc --cache-stats --json
    [[ $output =~ \"hits\":\ ?1, && $output =~ \"ocloc:\ option\ -gen_file\":\ ?2 ]]
}

@test "a damaged or truncated entry is rebuilt" {
    aot
    local kind entry
    for kind in 'image of' result; do
        entry=$(entries_with "$kind")
        printf X | dd of="$entry" bs=1 seek=$(($(wc -c <"$entry") - 8)) conv=notrunc status=none
        misses_then_hits aot
        truncate -s 40 "$entry" "$CACHE/v2/counters"
        misses_then_hits aot
        : >"$entry"
        misses_then_hits aot
        rm "$entry"
        misses_then_hits aot
        [ "$(cat out.bin)" = 'image of kernel' ]
    done
}

@test "an entry under another's name is not believed" {
    local kind
    for kind in 'image of' result; do
        sycl-cc --cache-clear
        echo kernel >in.spv && aot
        mv "$(entries_with "$kind")" saved
        echo edited >in.spv && aot
        cp saved "$(entries_with "$kind")"
        aot
        [ "$(cat out.bin)" = 'image of edited' ]
    done
}

@test "no HOME, or a cache that cannot be made, only costs time and is said once" {
    touch file
    SYCL_CC_CACHE_DIR=$PWD/file/cache run -0 aot
    has '[cache-unusable]' 'Not a directory'
    SYCL_CC_CACHE_DIR=$PWD/file/cache run -0 aot
    [ -z "$output" ]
    unset HOME XDG_CACHE_HOME
    rm out.bin
    run -0 aot
    has '[cache-unusable]' 'neither HOME nor cache-dir'
    [ "$(cat out.bin)" = 'image of kernel' ]
    run -0 aot
    [ -z "$output" ]
    run -0 sycl-cc --cache-stats
    has 'folder:     none'
    run -0 sycl-cc --cache-clear
}

@test "a read-only cache still hits, and a miss only costs time" {
    [ "$EUID" != 0 ] || need_program setpriv
    aot
    chmod -R a-w "$CACHE"
    # Permissions bind root only without these capabilities.
    local bound=()
    [ "$EUID" != 0 ] || bound=(setpriv '--bounding-set=-dac_override,-fowner')
    export -f aot
    export STANDINS
    run -0 "${bound[@]}" bash -c 'aot && echo edited >in.spv && aot && aot'
    [ "$(grep -c 'warning.*cache-unusable' <<<"$output")" = 1 ]
    run -1 "${bound[@]}" sycl-cc --cache-clear
    chmod -R u+w "$CACHE"
    has cache-not-cleared
    ran 3
    [ "$(cat out.bin)" = 'image of edited' ]
}

@test "a full disk only costs time, and leaves no draft" {
    unshare -rm true || missing "user namespaces"
    noise 200000 >large
    export -f aot && export STANDINS && mkdir -p "$CACHE"
    TOOL_DOES='content=$(cat large)' unshare -rm bash -c 'mount -t tmpfs -o size=100k,mode=700 none "$0" && aot && cp -a "$0" kept' "$CACHE" 2>said
    cp -a kept/. "$CACHE"
    [ "$(wc -c <out.bin)" -eq 200009 ]
    grep cache-unusable said
    [ "$(stored_bytes)" -lt 20000 ]
    run -0 sycl-cc --cache-stats
    has 'No space left'
}

@test "the least recently used entries go when the cache is full" {
    # Four images fit, and trimming leaves three.
    export SYCL_CC_CACHE_SIZE=340k
    local age=9
    for name in a b c d e; do { echo -n "$name" && noise 100000; } >"$name.spv"; done
    for name in a b c d; do
        IN=$PWD/$name.spv aot
        touch -d "$((age--)) days ago" "$(entries_with "image of $name")"
    done
    for name in a e; do IN=$PWD/$name.spv aot; done
    ran 5
    for name in a d e; do IN=$PWD/$name.spv aot; done
    ran 5
    [ -z "$(entries_with 'image of [bc]')" ]
}

@test "an output larger than the cache does not push the others out" {
    export SYCL_CC_CACHE_SIZE=20k
    noise 40000 >large.spv
    aot
    IN=$PWD/large.spv aot
    aot
    ran 2
}

@test "the limit holds after the counters are lost" {
    export SYCL_CC_CACHE_SIZE=25k
    for _ in 1 2 3 4 5; do
        noise 10000 >in.spv
        rm -f "$CACHE/v2/counters"
        aot
    done
    [ "$(stored_bytes)" -le $((25 * 1024)) ]
}

@test "the limit holds where flock fails, and after a writer was killed with the lock" {
    need_program cc
    cc -shared -fPIC -xc - -o no-flock.so <<<'int flock() { return -1; } int lockf() { return -1; }'
    export SYCL_CC_CACHE_SIZE=25k ASAN_OPTIONS=verify_asan_link_order=0
    aot
    touch -d '5 minutes ago' "$CACHE/v2/lock"
    for _ in 1 2 3 4 5; do
        noise 10000 >in.spv
        LD_PRELOAD=$PWD/no-flock.so aot
    done
    LD_PRELOAD=$PWD/no-flock.so aot
    ran 6
    [ "$(stored_bytes)" -le $((25 * 1024)) ]
}

@test "entries in a folder that anyone can write to are not believed" {
    misses_then_hits aot
    chmod 777 "$CACHE/v2"
    run -0 aot
    has '[cache-unusable]' 'anyone can write'
    ran 2
}

@test "the cache is private, unless its folder is the group's" {
    umask 000
    aot
    [ -z "$(find "$CACHE" -perm /077)" ]
    umask 077
    mkdir -m 770 team
    SYCL_CC_CACHE_DIR=$PWD/team misses_then_hits aot
    [ -z "$(find team/v2 ! -perm -040 -o -perm /007 -o -type d ! -perm -2070)" ]
    mkdir -m 1777 public
    SYCL_CC_CACHE_DIR=$PWD/public misses_then_hits aot
    [ -z "$(find public/v2 -perm /077)" ]
}

@test "--cache-clear removes what we stored and nothing else" {
    aot
    echo mine >"$CACHE/notes.txt"
    run -0 sycl-cc --cache-clear
    [ "$(find "$CACHE" -type f -size +0)" = "$CACHE/notes.txt" ]
    misses_then_hits aot
}

@test "a call that does not get the lock loses neither its counts nor its bytes" {
    export SYCL_CC_CACHE_SIZE=20k
    aot
    noise 14000 >1.spv && noise 14000 >2.spv
    touch "$CACHE/v2/lock"
    IN=$PWD/1.spv aot
    IN=$PWD/2.spv aot
    rm "$CACHE/v2/lock"
    [ "$(stored_bytes)" -gt 20480 ]
    aot
    [ "$(stored_bytes)" -le 20480 ]
    sycl-cc --cache-stats --json | jq -e '.misses == 3'
}

@test "64 users at once lose no count" {
    aot
    local pids=() pid
    for user in {1..64}; do
        OUT=$PWD/$user.bin aot &
        pids+=($!)
    done
    for pid in "${pids[@]}"; do wait "$pid"; done
    run -0 sycl-cc --cache-stats
    has 'hits:       64'
}

@test "64 users share a cache while it is trimmed and cleared" {
    export SYCL_CC_CACHE_SIZE=20k
    for n in {0..7}; do noise 4000 >"$n.spv"; done
    build() {
        for round in 1 2 3; do
            local source=$PWD/$((($1 + round) % 8)).spv
            IN=$source OUT=$PWD/$1.bin aot || return
            [ "$(<"$1.bin")" = "image of $(<"$source")" ] || return
            (($1 % 16)) || sycl-cc --cache-clear >/dev/null || return
        done
    }
    local pids=() pid
    for user in {1..64}; do
        build "$user" &
        pids+=($!)
    done
    for pid in "${pids[@]}"; do wait "$pid"; done
    [ "$(wc -l <"$RUNS")" -lt 192 ]
    # The last user may have left its bytes for the next to count.
    aot
    [ "$(stored_bytes)" -le 20480 ]
}

@test "an image that is cut short fails the step, and is not stored" {
    # shellcheck disable=SC2016 # The fake tool expands this.
    TOOL_DOES='printf "\177ELF\2\1\1 and no more" >"$out"; exit 0' run -1 aot
    has "cut short"
    misses_then_hits aot
}

@test "an entry starts with its magic and version" {
    aot
    [ "$(head -qn 1 "$CACHE"/v2/?/?/* | uniq)" = "sycl-cc container 1" ]
}
