#!/usr/bin/env bats
# --kernels and --diff, beside what the vendors' own tools say; and what a link says as it runs.
# shellcheck disable=SC2016,SC2154 # jq and the scripts expand these; bats sets $stderr.
# shellcheck disable=SC2030,SC2031 # Each test has its own environment.

load ../lib/common
load ../lib/fake
load ../lib/kernels
load ../lib/manual

setup_file() {
    isolate
    need_program icpx ocloc jq llvm-readelf
    need_variable CUDA_PATH HIP_DEVICE_LIB_PATH
    cat >app.cpp <<'END'
#include <sycl/sycl.hpp>
template <class T, int N> class scaled;
template <class T, int N> void scale(sycl::queue &q, T *p)
{
    q.parallel_for<scaled<T, N>>(sycl::range<1>(99), [=](sycl::id<1> i) { p[i] *= N; });
}
void solve(sycl::queue &q, float *p)
{
    q.parallel_for(sycl::range<1>(99), [=](sycl::id<1> i) { p[i] += 1; });
    scale<float, 2>(q, p), scale<float, 3>(q, p);
}
END
    cat >heavy.cpp <<'END'
#include <sycl/sycl.hpp>
class heavy;
void run(sycl::queue &q, float *base, int n)
{
    q.parallel_for<heavy>(sycl::nd_range<1>(64, 64), [=](sycl::nd_item<1> it) {
        auto &tile = *sycl::ext::oneapi::group_local_memory_for_overwrite<float[256]>(it.get_group());
        float a[VALUES], *p = base + it.get_global_id(0) * 999;
#pragma unroll
        for (int i = 0; i < VALUES; i++) a[i] = p[i];
        for (int k = 0; k < n; k++) {
            tile[k] = a[0], it.barrier();
#pragma unroll
            for (int i = 0; i < VALUES; i++) a[i] = a[i] * a[(i + 7) % VALUES] + tile[n - k];
        }
#pragma unroll
        for (int i = 0; i < VALUES; i++) p[i] = a[i];
    });
}
END
    export SAMPLES=$PWD GPUS=tgllp,sm_80,gfx90a
    SYCL_CC_PROFILE=portable,pvc,$GPUS sycl-c++ -O2 -fPIC -shared app.cpp -o libapp.so
    SYCL_CC_PROFILE=$GPUS sycl-c++ -O2 -fPIC -DVALUES=300 -c heavy.cpp
    SYCL_CC_PROFILE=$GPUS SYCL_CC_JOURNAL=$PWD/journal sycl-c++ -shared heavy.o -Xcuda-ptxas -v -o libheavy.so >link.log 2>&1
}

# The cache remembers the places of the samples' kernels.
setup() {
    isolate
    cp -r "$SAMPLES/../home/.cache" "$HOME"
}

# figure DEVICE KEY: of the kernel `heavy`.
figure() {
    sycl-cc --kernels "$SAMPLES/libheavy.so" --json |
        jq -e --arg device "$1" --arg key "$2" '.kernels[0].targets[] | select(.device == $device)[$key]'
}

adds_up() {
    sycl-cc --kernels "$1" --json | jq -e '. as $all | .size == ([.targets[].size] | add) and all(.targets[]; . as $t |
        .size == .shared_functions + .debug_information + .intermediate_code + .other +
            ([$all.kernels[].targets[] | select(.target == $t.target and .device == $t.device).size] | add))'
}

# Cuts the first ELF file for the machine with this number, as two hex digits, out of libheavy.so.
extract() {
    local at
    at=$(LC_ALL=C grep -obUaP "(?s)\\x7fELF.{14}\\x$1\\x00" "$SAMPLES/libheavy.so" | head -1 | cut -d: -f1)
    tail -c +$((at + 1)) "$SAMPLES/libheavy.so" >"$2"
}

# lambdas BODY...: writes a.cpp, with an unnamed kernel on a line for each.
lambdas() {
    { echo "$LAUNCH" && echo 'template <class B> void go(B b) { launch<B>(b); }' && echo 'void f(int *p) {' &&
        printf '    go([=] { %s });\n' "$@" && echo '}'; } >a.cpp
}

@test "a lambda is its function and its line, second forms are folded, and no two share a name" {
    run -0 sycl-cc --kernels "$SAMPLES/libapp.so" --json
    jq -e '[.kernels[] | [.name, .place, (.symbols | length)]] | sort == [["scaled<float, 2>", "app.cpp:5", 2],
        ["scaled<float, 3>", "app.cpp:5", 2], ["solve at app.cpp:9", "app.cpp:9", 2]]' <<<"$output"
    jq -e '[.kernels[].targets | length] == [6, 6, 6] and all(.kernels[].targets[]; .size > 0)' <<<"$output"
    run -0 sycl-cc --inspect "$SAMPLES/libapp.so"
    has "solve at app.cpp:9" "3 kernels"
    lacks RoundedRange __pf_kernel
    run -0 sycl-cc --kernels "$SAMPLES/libapp.so" --group
    has "2 x scaled<...> at app.cpp:5"
}

@test "long names keep the arguments that differ, and a table fits its terminal" {
    printf '%s\n' "$LAUNCH" 'namespace some::long_name_of_a_library { template <class...> class kernel; struct policy_with_a_long_name;' \
        'template <int> struct tile; }' 'using namespace some::long_name_of_a_library;' \
        'template <int N> void f(int *p) { launch<kernel<int, policy_with_a_long_name, tile<N>, policy_with_a_long_name>>([=] { *p = N; }); }' \
        'void g(int *p) { f<16>(p), f<32>(p); }' >a.cpp
    sycl-c++ -fPIC -shared a.cpp -o a.so
    run -0 sycl-cc --kernels a.so
    has "kernel<int, ..., some::long_name_of_a_library::tile<16>, ...>"
    COLUMNS=50 run -0 sycl-cc --kernels a.so
    [ "$(wc -L <<<"$output")" -le 50 ]
    [ -z "$(sort <<<"$output" | uniq -d)" ]
}

@test "places change no byte, follow a stripped copy, and stay with a build whose lines have moved" {
    place_in() { sycl-cc --kernels "$1" --json | jq -r '.kernels[0].place'; }
    lambdas '*p = 1;'
    sycl-c++ -O2 -fPIC -c a.cpp && ar rc a.a a.o
    sycl-c++ -shared -Wl,--whole-archive a.a -Wl,--no-whole-archive -o old.so
    SYCL_CC_GRAPH=off sycl-c++ -O2 -fPIC -c a.cpp -o plain.o
    cmp a.o plain.o
    local line
    line=$(grep -n '\*p = 1' a.cpp | cut -d: -f1)
    strip old.so -o stripped.so
    [ "$(place_in stripped.so)" = "a.cpp:$line" ]
    sed -i '1i // A new line.' a.cpp
    sycl-c++ -O2 -fPIC -shared a.cpp -o new.so
    [ "$(place_in new.so) $(place_in old.so)" = "a.cpp:$((line + 1)) a.cpp:$line" ]
    sycl-cc --cache-clear
    [ "$(place_in new.so)" = null ]
}

@test "the recipe for CI passes on the same program, and fails on one that spills" {
    mkdir build
    SYCL_CC_PROFILE=tgllp sycl-c++ -O2 -fPIC -DVALUES=8 -shared "$SAMPLES/heavy.cpp" -o build/prog
    follow "WATCHING KERNELS IN CI"
    cp "$SAMPLES/libheavy.so" build/prog
    run -1 bash -c "$(tail -1 recipe.sh)"
    has heavy spill
}

@test "NVIDIA's figures are those of ptxas -v" {
    local said
    said=$(grep -A2 'Function properties for _ZTS5heavy$' "$SAMPLES/link.log")
    [[ $said =~ ([0-9]+)\ bytes\ stack.*\ ([0-9]+)\ bytes\ spill\ stores,\ ([0-9]+)\ bytes.*Used\ ([0-9]+).*\ ([0-9]+)\ bytes\ smem ]]
    local figures=("${BASH_REMATCH[@]}")
    [ "$(figure sm_80 private_bytes)" = "${figures[1]}" ]
    # Each of these instructions moves a register of four bytes.
    [ "${figures[2]}" -gt 0 ] && [ "$(figure sm_80 spills)" = $(((figures[2] + figures[3]) / 4)) ]
    [ "$(figure sm_80 registers)" = "${figures[4]}" ]
    [ "$(figure sm_80 local_bytes)" = "${figures[5]}" ]
}

@test "Intel's are those of ocloc disasm" {
    extract cd zebin
    ocloc disasm -file zebin -dump dump -skip-asm-translation >/dev/null
    local pair
    for pair in registers:grf_count spills:spill_size local_bytes:slm_size sub_group_size:simd_size; do
        [ "$(figure tgllp "${pair%:*}")" = "$(awk -v key="${pair#*:}:" '$1 == key { print $2 }' dump/.ze_info)" ]
    done
    [ "$(figure tgllp size)" = "$(wc -c <dump/.text._ZTS5heavy)" ]
}

@test "AMD's are those of llvm-readelf" {
    extract e0 code
    llvm-readelf --notes code >notes
    most() { awk -v key=".$1:" '$1 == key && $2 > most { most = $2 } END { print most + 0 }' notes; }
    [ "$(figure gfx90a registers)" = "$(most vgpr_count)" ]
    [ "$(most vgpr_spill_count)" -gt 0 ] && [ "$(figure gfx90a spills)" = $(($(most vgpr_spill_count) + $(most sgpr_spill_count))) ]
    [ "$(figure gfx90a private_bytes)" = "$(most private_segment_fixed_size)" ]
    [ "$(figure gfx90a local_bytes)" = 1024 ]
    sycl-cc --kernels "$SAMPLES/libapp.so" --json | jq -e 'all(.kernels[].targets[] | select(.device == "gfx90a"); .registers > 0)'
}

@test "the rows add up to the images, in stripped and compressed files and the bare compiler's" {
    adds_up "$SAMPLES/libapp.so"
    [ "$(sycl-cc --kernels "$SAMPLES/libapp.so" --json | jq .size)" = \
        "$(sycl-cc --inspect "$SAMPLES/libapp.so" --json | jq '[.files[].targets[].size] | add')" ]
    strip "$SAMPLES/libapp.so" -o stripped.so
    [ "$(sycl-cc --kernels stripped.so)" = "$(sycl-cc --kernels "$SAMPLES/libapp.so")" ]
    echo '__attribute__((noinline)) int both(int n) { return n * n; }' >both.h
    lambdas '*p = both(*p);' '*p = both(2);'
    icpx -fsycl -g -O1 -include both.h --offload-compress -fPIC -shared a.cpp -o bare.so
    adds_up bare.so
    run -0 sycl-cc --kernels bare.so
    has "compressed to" "(shared functions)" "(debug information)" "f::lambda#2"
}

@test "an object gets names and places, and no figure is guessed" {
    run -0 sycl-cc --kernels "$SAMPLES/heavy.o" --json
    jq -e '.kernels[0] | .place == "heavy.cpp:5" and all(.targets[]; .size == null and .registers == null)' <<<"$output"
}

@test "a damaged image is named and passed over" {
    LC_ALL=C sed 's/\.ze_info/.no_info/g' "$SAMPLES/libheavy.so" >damaged.so
    run -0 --separate-stderr sycl-cc --kernels damaged.so
    [[ $stderr == *"an image for spir64_gen is damaged"*heavy* ]]
    has "nvptx64 (sm_80)" "spills:  heavy"
    adds_up damaged.so
}

@test "a journal gives the build time, and the time report the exception that saves it" {
    run -0 sycl-cc --kernels "$SAMPLES/libheavy.so" --journal "$SAMPLES/journal"
    [[ $output =~ slowest:\ heavy\ at\ heavy.cpp:5,\ [0-9.]+\ s\ for ]]
    lambdas '*p = 1;' '*p = 2;'
    program bin/ocloc <<<'case "$*" in *probe*) ;; *-file*) sleep 10 ;; esac; exec '"$(command -v ocloc)"' "$@"'
    export SYCL_CC_JOURNAL=$PWD/journal PATH=$PWD/bin:$PATH SYCL_CC_CACHE=off
    SYCL_CC_PROFILE=portable,pvc sycl-c++ -O2 -fPIC -shared a.cpp -o a.so
    run -0 sycl-cc --kernels a.so --journal journal
    has "s* f at a.cpp:" "* for the whole image"
    sycl-cc --time-report journal | sed -n 's/.*\.sycl-cc\.yaml: //p' >.sycl-cc.yaml
    echo 'profile: portable,pvc' >>.sycl-cc.yaml
    sycl-c++ -O2 -fPIC -shared a.cpp -o a.so
    sycl-cc --kernels a.so --json | jq -e '[.kernels[0].targets[].target] | sort == ["spir64", "spir64_x86_64"]'
}

@test "--diff follows lambdas that have moved, in a binary and in saved JSON" {
    local loop='for (int i = 0; i < p[9]; i++) p[i] = p[i + 1] * p[i + 2];' old
    lambdas '*p = 1;' '*p = p[1] * p[2];'
    sycl-c++ -O2 -fPIC -shared a.cpp -o old.so && sycl-cc --kernels old.so --json >old.json
    lambdas "$loop" '*p = 1;' '*p = p[1] * p[2];'
    sycl-c++ -O2 -fPIC -shared a.cpp -o new.so
    for old in old.so old.json; do
        sycl-cc --kernels new.so --diff $old --json | jq -e '[.changes[] | [.change, .name]] == [["came", "f at a.cpp:10"]]'
    done
    run -0 sycl-cc --kernels old.so --diff new.so --threshold 0
    has went
    lambdas '*p = 1;' "$loop"
    sycl-c++ -O2 -fPIC -shared a.cpp -o new.so
    run -0 sycl-cc --kernels new.so --diff old.json --threshold 5000
    has grew
    run -1 sycl-cc --kernels new.so --diff old.json --threshold 10%
    has "over the threshold" "f at a.cpp:11"
    head -c 200 old.json >torn.json
    run -2 sycl-cc --kernels new.so --diff torn.json
    has torn.json:
}

@test "a kernel that begins to spill fails any threshold" {
    SYCL_CC_PROFILE=tgllp sycl-c++ -O2 -fPIC -DVALUES=8 -shared "$SAMPLES/heavy.cpp" -o light.so
    run -1 sycl-cc --kernels "$SAMPLES/libheavy.so" --diff light.so --threshold 1000000
    has "begins to spill on spir64_gen (tgllp)"
}

@test "a good link is silent unless verbose, and a warning says what it is about" {
    lambdas '*p = 1;'
    export SYCL_CC_PROFILE=portable,pvc,acm-g10
    run -0 sycl-c++ -O2 -fPIC -shared a.cpp
    [ -z "$output" ]
    SYCL_CC_VERBOSE=on run -0 sycl-c++ -O2 -fPIC -shared a.cpp
    has "Build succeeded"
    grep -A1 '^sycl-cc: note: ocloc for tgllp, on heavy at heavy.cpp:5:$' "$SAMPLES/link.log" | grep '^warning: '
}

@test "a slow step is announced at growing intervals, and is in the journal when it is interrupted" {
    lambdas '*p = 1;'
    program bin/ocloc <<<'case "$*" in *probe*) ;; *-file*) exec sleep 60 ;; esac; exec '"$(command -v ocloc)"' "$@"'
    export PATH=$PWD/bin:$PATH SYCL_CC_PROFILE=pvc SYCL_CC_CACHE=off SYCL_CC_JOURNAL=$PWD/journal
    sycl-c++ -O2 -fPIC -c a.cpp
    touch log
    SYCL_CC_INTERNAL_PATIENCE=1 sycl-c++ -shared a.o -o a.so 2>log 3>&- &
    for _ in {1..300}; do
        [ "$(grep -c 'waiting for ocloc' log)" -lt 3 ] || break
        sleep 0.1
    done
    kill -TERM $! && ! wait $!
    grep -E 'waiting for ocloc, for spir64_gen \(pvc\), in a.so: [45] s, [0-9.]+ .iB, on f at a.cpp:10$' log
    [ "$(grep -c 'waiting for ocloc' log)" = 3 ]
    jq -se 'any(.tool == "ocloc" and .interrupted and .wall_us > 4e6 and .signal == 15)' journal
    sycl-cc --time-report journal | grep '(interrupted) spir64_gen in a.so: f at a.cpp:10'
}
