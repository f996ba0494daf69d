# Fake backend tools, to be run through the stand-ins.
# shellcheck shell=bash

STANDINS=$BUILD/libexec/sycl-cc/tools

# fake_tool NAME [DIR]: as Intel ships ocloc, a script in front of a versioned program. The program
# is a copy of dash. It answers probes, or logs its arguments to $RUNS, runs $TOOL_DOES, and writes
# its name and its .spv inputs to its output. The script opens the log, which would else be an output.
fake_tool() {
    local dir=${2:-$BATS_TEST_TMPDIR/tools}
    export RUNS=$BATS_TEST_TMPDIR/runs PATH=$dir:$PATH
    mkdir -p "$dir" && touch "$RUNS"
    cp /bin/dash "$dir/$1-1.0"
    # shellcheck disable=SC2016 # The script expands these.
    printf '#!/bin/sh\nexec "$0-1.0" "$0.sh" "$@" 9>>"$RUNS"\n' >"$dir/$1"
    chmod 755 "$dir/$1"
    cat >"$dir/$1.sh" <<'EOF'
case "$*" in
*zzz*) echo 'Could not determine device target: zzz.'; exit 223 ;;
'--device=cpu probe.spv') exit 7 ;;
*probe.spv* | *--version) exit 0 ;;
'compile --help' | 'ids '* | *file=none) cat "${0%/*}/answer"; exit 0 ;;
esac
echo "$*" >&9
text_of() { while read -r line || [ -n "$line" ]; do echo "$line"; done <"$1"; }
for word; do
    case $previous in -output | -o | --create) out=$word ;; esac
    case $word in -o=*) out=${word#-o=} ;; *.spv) content=$content$(text_of "$word") ;; esac
    previous=$word
done
eval "$TOOL_DOES"
printf 'image of %s' "$content" >"$out"
EOF
}

# aot [ARGS...]: builds in.spv into out.bin through the stand-in for ocloc.
aot() {
    "$STANDINS/ocloc" -output "${OUT:-$PWD/out.bin}" -file "${IN:-$PWD/in.spv}" -output_no_suffix \
        -spirv_input -device "${DEVICE:-pvc}" "$@"
}

# The fake tools have done real work this many times.
ran() {
    [ "$(wc -l <"$RUNS")" -eq "$1" ] || {
        printf 'expected %s runs:\n%s\n' "$1" "$(cat "$RUNS")" >&2
        return 1
    }
}
