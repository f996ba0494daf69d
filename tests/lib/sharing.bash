# A link to share, for the tests of the remote cache and of remote runs.
# shellcheck shell=bash
# shellcheck disable=SC2154 # bats sets $output.

# Compiles busy.o, and links it here alone as `local`.
prepare_link() {
    need_program icpx ocloc opencl-aot jq zstd
    export SYCL_CC_PROFILE=portable,pvc,bmg-g21 SAMPLES=$PWD
    busy_program >busy.cpp
    sycl-c++ -c busy.cpp
    sycl-c++ busy.o -o local >/dev/null
}

start_test() {
    isolate
    export SYCL_CC_PROFILE=portable,pvc,bmg-g21 SYCL_CC_JOURNAL=$PWD/journal
}

# Empties the local cache of all but what it remembers of tools and outages.
forget_results() {
    local file
    for file in "$XDG_CACHE_HOME"/sycl-cc/v2/?/?/*; do
        if [[ $(tail -n +2 "$file" | zstd -dcq | head -c 200 | tr -cd '[:lower:]') == *result* ]]; then rm "$file"; fi
    done 2>/dev/null
}

# link [PREFIX...]: links with an empty local cache, to the same bytes as `local`.
link() {
    rm -rf journal
    forget_results
    run -0 "$@" sycl-c++ "$SAMPLES/busy.o" -o app
    cmp app "$SAMPLES/local"
}

# served HOW COUNT: so many of the last link's three slow steps were served that way.
served() {
    local count
    count=$(jq -s --arg how "$1" '[.[] | select(.kind == "backend" and (.tool | test("ocloc|opencl-aot")) and .served == $how)] | length' journal)
    [ "$count" = "$2" ] || { echo "$count steps were served as $1: $output" >&2 && false; }
}

# warns_once CODE TEXT [PREFIX...]: two links succeed, and only the first meets the failure.
warns_once() {
    link "${@:3}"
    has "$2"
    [ "$(grep -c "warning.*\[$1\]" <<<"$output")" = 1 ]
    link "${@:3}"
    lacks sycl-cc:
}
