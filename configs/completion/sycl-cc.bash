# bash completion for sycl-cc and sycl-c++. Profiles, targets and codes come from the program.
# shellcheck shell=bash

# Prints the first word of each entry that action $2 of program $1 lists.
_sycl_cc_names() {
    "$1" "$2" 2>/dev/null | awk '/^[^ \t]/ { print $1 }'
}

_sycl_cc() {
    # Bash splits words at '=', so the current one is read from the line.
    local program=$1 line=${COMP_LINE:0:COMP_POINT} words='' lead=''
    local word=${line##* } previous=${COMP_WORDS[COMP_CWORD - 1]}
    local value=${word#*=}
    local actions='--doctor --list-profiles --list-targets --list-diagnostics --show-config
        --print-flags --explain --explain-log --inspect --kernels --check-run --bisect --make-prefix --cache-stats --cache-clear
        --time-report --compile-commands --sycl-cc-help --sycl-cc-version'
    local switches=(cache check depfile dry-run graph override-targets remote-read-only repair rpath
        share-passes verbose verify)
    local settings=("${switches[@]}" cache-dir cache-size color compiler cuda-path jobs journal
        launcher pch profile profile-path remote-cache remote-run rocm-path rule-path sycl)

    case "$previous $word" in
    *' --sycl-cc-profile='* | '--doctor '[!-]* | '--doctor ' | '--require '*)
        words="$(_sycl_cc_names "$program" --list-profiles) $(_sycl_cc_names "$program" --list-targets)"
        lead=${value%"${value##*,}"}
        ;;
    *' -fsycl-targets='*)
        words=$(_sycl_cc_names "$program" --list-targets)
        lead=${value%"${value##*,}"}
        ;;
    *' --sycl-cc-sycl='*) words='always when-asked' ;;
    *' --sycl-cc-color='* | *' --sycl-cc-pch='*) words='auto on off' ;;
    *' --sycl-cc-'*=*)
        if [[ " ${switches[*]/#/--sycl-cc-} " == *" ${word%%=*} "* ]]; then words='on off'; fi
        ;;
    *' '*=*) ;;
    '--explain '*) words=$(_sycl_cc_names "$program" --list-diagnostics) ;;
    '--print-flags '*) words='compile link' ;;
    *' -'*)
        words=$(printf -- '--sycl-cc-%s= ' "${settings[@]}")
        if ((COMP_CWORD == 1)); then
            words+=" $actions -fsycl-targets="
        elif [[ ${COMP_WORDS[1]} == --* ]]; then
            words+=' --json'
            if [ "${COMP_WORDS[1]}" = --time-report ]; then words+=' --trace'; fi
            if [ "${COMP_WORDS[1]}" = --inspect ]; then words+=' --require'; fi
            if [ "${COMP_WORDS[1]}" = --check-run ]; then words+=' --limit'; fi
            if [ "${COMP_WORDS[1]}" = --kernels ]; then words+=' --journal --group --diff --threshold'; fi
        else
            words+=' -fsycl-targets='
        fi
        ;;
    esac

    mapfile -t COMPREPLY < <(compgen -P "$lead" -W "$words" -- "${value#"$lead"}")
    if [[ ${COMPREPLY[*]} == *= ]]; then compopt -o nospace; fi
}

complete -o default -F _sycl_cc sycl-cc sycl-c++
