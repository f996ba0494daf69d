#compdef sycl-cc sycl-c++
# zsh completion for sycl-cc and sycl-c++. Profiles, targets and codes come from the program.

local program=$words[1] switch='(on off)'

# Offers the first word of each entry that the actions listed in $sycl_cc_lists print.
_sycl_cc_names() {
    local action expl
    local -a names
    for action in $sycl_cc_lists; do
        names+=(${${(f)"$(_call_program names ${(q)program} $action)"}%%[[:blank:]]*})
    done
    _wanted names expl name compadd "$@" -a names
}

_sycl_cc_profiles() {
    local -a sycl_cc_lists=(--list-profiles --list-targets)
    _sequence _sycl_cc_names || _files -g '*.y(a|)ml'
}

_sycl_cc_targets() {
    local -a sycl_cc_lists=(--list-targets)
    _sequence _sycl_cc_names
}

_sycl_cc_codes() {
    local -a sycl_cc_lists=(--list-diagnostics)
    _sycl_cc_names "$@"
}

local -a actions=(
    '--doctor[which targets this machine can build]::profile:_sycl_cc_profiles'
    '--list-profiles[list the profiles]'
    '--list-targets[list the targets and devices]'
    '--list-diagnostics[list the diagnostic codes]'
    '--show-config[show each setting with its origin]'
    '--print-flags[print the profile as plain compiler flags]:step:(compile link)'
    '--compile-commands[print a compilation database for analysers]:database:_files'
    '--explain[give the long form of a diagnostic]:code:_sycl_cc_codes'
    '--explain-log[diagnose a saved build log]:log:_files'
    '--inspect[show the targets and kernels in a file]:file:_files'
    '--kernels[what each kernel costs]:file:_files'
    '--bisect[narrow a failed backend step]:folder:_files -/'
    '--check-run[whether a file will start and find a device]:file:_files'
    '--time-report[show where the time of a build went]:journal:_files'
    '--make-prefix[make a folder that looks like a DPC++ install]:folder:_files -/'
    '--cache-stats[show hits, misses and time saved]'
    '--cache-clear[empty the cache]'
    '--sycl-cc-help[show the help of sycl-cc]'
    '--sycl-cc-version[show the version of sycl-cc]'
)
# An action is the first argument.
(( CURRENT == 2 )) || actions=(${(M)actions:#${(b)words[2]}\[*})
(( CURRENT > 2 && $#actions )) && actions+=('--json[print JSON]')
[[ $words[2] == --time-report ]] && actions+=('--trace[print a timeline]')
[[ $words[2] == --check-run ]] && actions+=('--limit[seconds for the images]:seconds:')
[[ $words[2] == --kernels ]] && actions+=('--journal[add build times]:journal:_files' '--group[a row for each template]'
    '--diff[compare with an older file]:file:_files' '--threshold[fail on more growth]:percent:')
[[ $words[2] == --inspect ]] && actions+=('--require[fail unless it is built for a profile]:profile:_sycl_cc_profiles')

_arguments $actions \
    "--sycl-cc-cache=-[cache the device link]:switch:$switch" \
    '--sycl-cc-cache-dir=-[folder of the cache]:folder:_files -/' \
    '--sycl-cc-cache-size=-[limit of the cache]:size: ' \
    "--sycl-cc-check=-[check tools before the work]:switch:$switch" \
    '--sycl-cc-color=-[colour the messages]:when:(auto on off)' \
    '--sycl-cc-compiler=-[the DPC++ driver]:compiler:_files' \
    '--sycl-cc-cuda-path=-[root of the CUDA toolkit]:folder:_files -/' \
    "--sycl-cc-depfile=-[list the headers of all passes]:switch:$switch" \
    "--sycl-cc-dry-run=-[print the final command and stop]:switch:$switch" \
    "--sycl-cc-graph=-[run the steps of a command side by side]:switch:$switch" \
    '--sycl-cc-jobs=-[most tools at once]:number: ' \
    '--sycl-cc-journal=-[file that records each step]:file:_files' \
    '--sycl-cc-launcher=-[object cache for compiles that are not SYCL]:program:_command_names -e' \
    "--sycl-cc-override-targets=-[let the profile beat the targets of the command]:switch:$switch" \
    '--sycl-cc-pch=-[keep the compiler paused after the headers]:when:(auto on off)' \
    '--sycl-cc-profile=-[profiles, targets or devices]:profile:_sycl_cc_profiles' \
    '--sycl-cc-profile-path=-[more folders of profiles]:folders:_dir_list' \
    '--sycl-cc-remote-cache=-[server behind the cache]:location:_urls' \
    "--sycl-cc-remote-read-only=-[never upload]:switch:$switch" \
    '--sycl-cc-remote-run=-[send backend steps to other machines]:engine:(slurm)' \
    "--sycl-cc-repair=-[cure known clashes between tools]:switch:$switch" \
    '--sycl-cc-rocm-path=-[root of ROCm]:folder:_files -/' \
    "--sycl-cc-rpath=-[let programs find libsycl]:switch:$switch" \
    '--sycl-cc-rule-path=-[more folders of diagnostic rules]:folders:_dir_list' \
    "--sycl-cc-share-passes=-[run fewer device passes]:switch:$switch" \
    '--sycl-cc-sycl=-[which commands get SYCL]:when:(always when-asked)' \
    "--sycl-cc-verify=-[also work without shortcuts, and compare]:switch:$switch" \
    "--sycl-cc-verbose=-[show each decision and command]:switch:$switch" \
    '-fsycl-targets=-[targets of this command]:target:_sycl_cc_targets' \
    '*:file:_files'
