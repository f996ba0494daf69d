# A seeded generator of compiler command lines. The same number always gives the same line.
# shellcheck shell=bash
# shellcheck disable=SC2034 # compare.sh reads the results.

STEMS=(a main 'with space' "it's" 'say "hi"' "cost\$HOME" 'one,two' 'naïve-核' 'x=y' '#1' 'a&b;c' '(p)*')
SOURCE_SUFFIXES=(cpp cc cxx C)

# Sets $number to a number below $1. Bash's own RANDOM differs between its versions.
draw() {
    state=$(((state * 1103515245 + 12345) % 2147483648))
    number=$(((state >> 8) % $1))
}

one_in() {
    draw "$1"
    ((number == 0))
}

# Sets $choice to one of the arguments.
choose() {
    draw $#
    shift "$number"
    choice=$1
}

# Adds words that must stay together, at a random place among the others.
add() {
    local IFS=$'\t'
    draw $((${#groups[@]} + 1))
    groups=("${groups[@]:0:number}" "$*" "${groups[@]:number}")
}

# Adds the value $3 to option $1 as the next word or joined, or to the long option $2 likewise.
add_value() {
    draw $((${#2} ? 4 : 2))
    case $number in
    0) add "$1" "$3" ;;
    1) add "$1$3" ;;
    2) add "$2" "$3" ;;
    3) add "$2=$3" ;;
    esac
}

add_compile_option() {
    choose "${STEMS[@]}"
    local stem=$choice
    draw 14
    case $number in
    0) add_value -D --define-macro "NAME=$stem" ;;
    1) add_value -I --include-directory "$stem.d" ;;
    2) add_value -U --undefine-macro NDEBUG ;;
    3) add_value -isystem '' "$stem.d" ;;
    4) add -include "$stem.cpp" ;;
    5) choose -O0 -O1 -O2 -O3 -Os -g -gline-tables-only && add "$choice" ;;
    6) choose -std=c++17 -std=c++20 --std=gnu++17 -fPIC -pthread -march=haswell -xCORE-AVX2 && add "$choice" ;;
    7) choose -Wall -w -Werror -fno-exceptions -ffp-model=precise -fp-model=fast -qopenmp-simd && add "$choice" ;;
    8) choose -MD -MMD && add "$choice" && add_value -MF '' "$stem.dep" ;;
    # Values that look like options or inputs.
    9) choose -c -o -E -fsycl -fno-sycl x.c -fsycl-targets=spir64 && add -MD && add -MT "$choice" ;;
    10) choose -Xclang -Xpreprocessor && add "$choice" -DPASSED ;;
    11) choose -fno-sycl-unnamed-lambda -fno-sycl-id-queries-fit-in-int -sycl-std=2020 && add "$choice" ;;
    12) add -fp-model precise ;;
    13) add -mllvm -inline-threshold=100 ;;
    esac
}

add_link_option() {
    choose "${STEMS[@]}"
    local stem=$choice
    draw 8
    case $number in
    0) add_value -L --library-directory "$stem.d" ;;
    1) add_value -l '' m ;;
    2) add -L. && add_value -l '' "$stem" ;;
    3) add -Xlinker -rpath -Xlinker "$stem.d" ;;
    4) choose -Wl,--as-needed -Wl,-z,now -shared -rdynamic -s -fuse-ld=lld && add "$choice" ;;
    5) choose per_kernel per_source off && add "-fsycl-device-code-split=$choice" ;;
    6) add -Wl,--whole-archive "lib$stem.a" -Wl,--no-whole-archive ;;
    7) add_value -u '' symbol ;;
    esac
}

add_targets() {
    local targets=() IFS=,
    one_in 2 && targets+=(spir64)
    one_in 4 && choose spir64_x86_64 spir64_x86_64-unknown-unknown && targets+=("$choice")
    one_in 5 && choose intel_gpu_pvc intel_gpu_dg1 intel_gpu_acm_g10 && targets+=("$choice")
    if one_in 5; then
        targets+=(spir64_gen)
        choose pvc dg1,acm-g10 12.60.7
        add -Xsycl-target-backend=spir64_gen "-device $choice"
    fi
    if one_in 5; then
        choose nvidia_gpu_sm_80 nvptx64-nvidia-cuda
        targets+=("$choice")
        [[ $choice == nvidia* ]] || add "-Xsycl-target-backend=$choice" --cuda-gpu-arch=sm_86
    fi
    one_in 6 && targets+=(amd_gpu_gfx90a)
    ((${#targets[@]} == 0)) || add "-fsycl-targets=${targets[*]}"
}

add_source() {
    choose "${STEMS[@]}"
    local stem=$choice
    choose "${SOURCE_SUFFIXES[@]}"
    if one_in 8; then add -x c++ "$stem.txt" -x none; else add "$stem.$choice"; fi
}

add_link_input() {
    choose "${STEMS[@]}"
    draw 3
    case $number in
    0) add "$choice.o" ;;
    1) add "lib$choice.a" ;;
    2) add_source ;;
    esac
}

# Prints $1 as a response file spells it, in one of its three ways.
quote() {
    local word=${1//\\/\\\\}
    draw 3
    case $number in
    0) printf '"%s"' "${word//\"/\\\"}" ;;
    1) printf "'%s'" "${word//\'/\\\'}" ;;
    2) word=${word//\"/\\\"} && word=${word//\'/\\\'} && printf '%s' "${word// /\\ }" ;;
    esac
}

# Moves a run of $words, which may hold an earlier @file or half an option, to the file $1.
move_to_file() {
    local first count word separator
    draw ${#words[@]} && first=$number
    draw $((${#words[@]} - first)) && count=$((number + 1))
    choose ' ' $'\n' $'\r\n' $'\t ' && separator=$choice
    {
        one_in 4 && printf '\xef\xbb\xbf'
        for word in "${words[@]:first:count}"; do
            quote "$word"
            printf '%s' "$separator"
        done
    } >"$1"
    words=("${words[@]:0:first}" "@$1" "${words[@]:first+count}")
}

# Sets $words to command line number $1, and $implied to -fsycl unless that is among them.
# Writes its response files to the working folder.
generate() {
    local state=$(($1 % 2147483648)) number choice groups=() mode i
    for i in 1 2 3; do draw 2; done
    choose -c -c -c -c link link link link -E -S -M -fsyntax-only -fsycl-device-only -fsycl-link
    mode=$choice
    [[ $mode == link ]] || add "$mode"
    if [[ $mode == *link ]]; then
        draw 3 && for ((i = number; i >= 0; i--)); do add_link_input; done
        draw 4 && for ((i = number; i > 0; i--)); do add_link_option; done
    else
        add_source
        one_in 8 && add_source
    fi
    draw 6 && for ((i = number; i > 0; i--)); do add_compile_option; done
    implied=(-fsycl)
    one_in 4 && add -fsycl && implied=()
    one_in 2 && add_targets
    one_in 3 || { choose "${STEMS[@]}" && add_value -o --output "$choice.out"; }
    one_in 20 && choose -fno-such-option missing.cpp -std=c++11 && add "$choice"
    one_in 20 && add --offload-new-driver

    local IFS=$'\t'
    read -ra words <<<"${groups[*]}"
    draw 4
    for ((i = number; i > 0; i--)); do
        choose "${STEMS[@]}"
        # icpx cannot open a nested file whose name needs a backslash.
        ((i == 1)) || choice=${choice//[ \'\"]/_}
        move_to_file "$choice.$i.rsp"
    done
}
