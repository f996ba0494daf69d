#!/usr/bin/env bash
# Installs what building and testing sycl-cc needs on Debian, and nothing that is already there.
set -euo pipefail

usage() {
    cat <<'TEXT'
Usage: install.sh [plan] MODE...
  demo   the libraries that sycl-cc is built with, and a SYCL compiler unless there is one
  test   demo, the tools of all five target families, and what the tests run
  older  test, and icpx 2025.1, 2024.2 and 2022.2
  matrix older, and icpx 2025.2
  lint   the libraries, the linters and the sanitizer runtimes
  env    installs nothing; prints exports for what is there:  eval "$(install.sh env)"

Each mode first lists what it will install, with sizes; after `plan` it stops there.
Debian packages go through apt, with sudo unless you are root. The rest goes under
$TOOLCHAIN_DIR (default ~/.local/share/sycl-cc/toolchain); delete that folder to remove it.
TEXT
}

dir=$(realpath -m "${TOOLCHAIN_DIR:-${XDG_DATA_HOME:-$HOME/.local/share}/sycl-cc/toolchain}")

build_packages=(gcc g++ make pkg-config libyaml-dev libuv1-dev libpcre2-dev libelf-dev
    libxxhash-dev libjson-c-dev libzstd-dev nettle-dev libcurl4-openssl-dev)
test_packages=(bats libcmocka-dev jq git time strace cmake ninja-build meson ccache openmpi-bin
    libopenmpi-dev mpich libmpich-dev
    python3-dev python3-setuptools python3-jsonschema python3-yaml
    build-essential debhelper lintian mandoc zsh bash-completion clang libc++-dev libc++abi-dev
    curl apache2-bin openssl zstd slurmctld slurmd slurm-client munge iproute2 procps)
lint_packages=(clang clang-format clang-tidy libclang-rt-dev shellcheck mandoc)

current_compiler=2025.3.2
older_compilers=(2025.1.0 2024.2.1 2022.2.0)
matrix_compiler=2025.2.0

intel_licence="Intel's End User License Agreement for Developer Tools"
nvidia_licence="NVIDIA's CUDA End User License Agreement"

say() {
    echo "install.sh: $*" >&2
}

die() {
    say "$@"
    exit 1
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# A part counts only once it is complete, so an interrupted run is repeated.
installed() {
    [ -e "$dir/$1/.installed" ]
}

# Each mode runs twice: first only to say what it will install.
planning=false
declare -A planned=()

# wanted PART MEGABYTES WHAT: whether to install PART now.
wanted() {
    ! installed "$1" || return 1
    $planning || return 0
    [ -n "${planned[$1]:-}" ] || printf '  %5d MB  %s\n' "$2" "$3" >&2
    planned[$1]=$2
    return 1
}

# The sizes leave out conda's own cache of downloads.
plan() {
    local size total=0
    planning=true planned=()
    "install_$1"
    planning=false
    for size in "${planned[@]}"; do total=$((total + size)); done
    ((total == 0)) || say "the above will be installed: about $total MB, all but Debian's packages in $dir"
}

# apt_install MEGABYTES PACKAGE...: the size is that of all of them on a bare system.
apt_install() {
    local size=$1 package absent=()
    shift
    command -v dpkg-query >/dev/null || die "this is not Debian; install the equivalents of: $*"
    for package; do
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
            absent+=("$package")
    done
    ((${#absent[@]})) || return 0
    wanted "apt-$size" "$size" "at most, Debian's packages: ${absent[*]}" || return 0
    say "installing from Debian (free licences, see /usr/share/doc): ${absent[*]}"
    as_root apt-get -qq update
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get -qq install -y --no-install-recommends "${absent[@]}" >&2
}

# conda_install PART MEGABYTES LICENCE PACKAGE...
conda_install() {
    local part=$1 licence=$3 conda
    wanted "$part" "$2" "from conda-forge: ${*:4}" || return 0
    shift 3
    conda=$(command -v micromamba || command -v mamba || command -v conda) ||
        die "$* comes from conda-forge: install micromamba, mamba or conda first"
    say "installing from conda-forge into $dir/$part, under $licence: $*"
    rm -rf "${dir:?}/$part"
    "$conda" create -q -y -p "$dir/$part" --override-channels -c conda-forge "$@" >&2
    touch "$dir/$part/.installed"
}

# Prints the SYCL compiler that the machine has of its own, if any.
system_compiler() {
    local name path
    for name in "${SYCL_CC_COMPILER:-icpx}" dpcpp clang++-dpcpp dpclang++ \
        ${CMPLR_ROOT:+"$CMPLR_ROOT/bin/icpx"} ${CONDA_PREFIX:+"$CONDA_PREFIX/bin/icpx"} \
        "${ONEAPI_ROOT:-/opt/intel/oneapi}/compiler/latest/bin/icpx"; do
        command -v "$name" && return
    done
    # Stock clang accepts -fsycl too, but only DPC++ has llvm-foreach.
    path=$(command -v clang++) && [ -x "$(dirname "$(realpath "$path")")/llvm-foreach" ] &&
        echo "$path"
}

# Prints the machine's own CUDA 13 toolkit, if any.
system_cuda13() {
    local root
    for root in /usr/local/cuda-13* /usr/local/cuda; do
        if [[ $("$root/bin/ptxas" --version 2>/dev/null) == *"release 13."* ]]; then
            echo "$root"
            return
        fi
    done
    return 1
}

compiler_install() {
    conda_install "icpx-$1" 2400 "$intel_licence" "dpcpp_impl_linux-64=$1"
}

# Clang wants the layout of NVIDIA's installer, which conda-forge does not use.
cuda_install() {
    local part=cuda-$1
    conda_install "$part" 300 "$nvidia_licence" {cuda-nvcc-tools,cuda-nvvm-tools,cuda-nvvm-impl}="$1" \
        cuda-cudart-dev="$1"
    if $planning || [ -L "$dir/$part/toolkit/lib64" ]; then return; fi
    mkdir -p "$dir/$part/toolkit"
    ln -sfn -t "$dir/$part/toolkit" ../bin ../nvvm ../targets/x86_64-linux/include
    ln -sfn ../targets/x86_64-linux/lib "$dir/$part/toolkit/lib64"
}

# Asking apt covers both formats of its sources.
debian_mirror() {
    # shellcheck disable=SC2016 # apt expands this.
    apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p
}

# ocloc_unpack PART SUITE PACKAGE...
# Unpacks another Debian release's ocloc with all its libraries, and runs it by that release's loader.
ocloc_unpack() {
    local part=$1 root=$dir/$1 suite=$2 mirror deb
    shift 2
    wanted "$part" 300 "unpacked from Debian $suite: $*" || return 0
    say "unpacking from Debian $suite into $root (MIT licence, and those of its libraries): $*"
    [ -n "$(debian_mirror)" ] || as_root apt-get -qq update
    mirror=$(debian_mirror)
    [ -n "$mirror" ] || die "apt's sources name no Debian mirror"

    local work=$root/apt
    rm -rf "$root"
    mkdir -p "$work"/{lists/partial,cache/archives/partial,parts} "$root/bin"
    : >"$work/status"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" \
        >"$work/sources.list"
    local apt=(apt-get -qq "-oDir::Etc::SourceList=$work/sources.list"
        "-oDir::Etc::SourceParts=$work/parts" "-oDir::State::Lists=$work/lists"
        "-oDir::State::status=$work/status" "-oDir::Cache=$work/cache"
        "-oAPT::Sandbox::User=$(id -un)")
    "${apt[@]}" update >&2
    "${apt[@]}" install -y --download-only --no-install-recommends "$@" >&2
    for deb in "$work"/cache/archives/*.deb; do dpkg -x "$deb" "$root"; done
    rm -rf "$work"

    local libraries=$root/usr/lib/x86_64-linux-gnu:$root/lib/x86_64-linux-gnu loader program
    loader=$(find "$root" -type f -name ld-linux-x86-64.so.2 -print -quit)
    program=$(find "$root/usr/bin" -type f -name 'ocloc*' -print -quit)
    printf '#!/bin/sh\nexec "%s" --library-path "%s" "%s" "$@"\n' \
        "$loader" "$libraries" "$program" >"$root/bin/ocloc"
    chmod +x "$root/bin/ocloc"
    touch "$root/.installed"
}

# debian_unpack PACKAGE MEGABYTES LICENCE: unpacks it as the part of that name, and installs nothing.
debian_unpack() {
    wanted "$1" "$2" "unpacked from Debian: $1" || return 0
    say "unpacking from Debian into $dir/$1 ($3): $1"
    [ -n "$(debian_mirror)" ] || as_root apt-get -qq update
    mkdir -p "$dir/$1"
    (cd "$dir/$1" && apt-get -qq "-oAPT::Sandbox::User=$(id -un)" download "$1" && dpkg -x "$1"_*.deb .)
    touch "$dir/$1/.installed"
}

install_demo() {
    apt_install 400 "${build_packages[@]}"
    system_compiler >/dev/null || compiler_install "$current_compiler"
}

install_test() {
    install_demo
    apt_install 1500 "${test_packages[@]}"
    # Debian 12's ocloc knows no recent GPU and crashes on most kernels of recent compilers.
    ocloc_unpack ocloc forky intel-ocloc libigc2 libigdfcl2
    ocloc_unpack ocloc-old bookworm intel-opencl-icd
    cuda_install 12.9
    system_cuda13 >/dev/null || cuda_install 13.0
    conda_install rocm 200 "the NCSA licence" rocm-device-libs=6.4.3
    # The first would start a server on port 80, and tests must see builds fail without the others.
    debian_unpack nginx 2 "BSD licence"
    debian_unpack libze-dev 2 "MIT licence"
    debian_unpack libtbb-dev 2 "Apache 2.0 licence"
    conda_install binutils-old 500 "the GPL 3 licence" binutils_impl_linux-64=2.39
    conda_install binutils-new 500 "the GPL 3 licence" 'binutils_impl_linux-64>=2.45'
    conda_install sccache 50 "the Apache 2.0 licence" 'sccache>=0.10'
    conda_install s3 200 "the Apache 2.0 licence" seaweedfs
    # Those of RHEL 9 and Ubuntu 22.04.
    conda_install curl-7.76 50 "the curl licence" libcurl=7.76
    conda_install curl-7.81 50 "the curl licence" libcurl=7.81
    conda_install glibc 500 "the LGPL 2 licence" sysroot_linux-64=2.39
    conda_install build-tools 200 "the BSD and GPL 3 licences" 'cmake>=4' 'ccache>=4.11'
}

install_older() {
    local version
    install_test
    for version in "${older_compilers[@]}"; do compiler_install "$version"; done
}

install_matrix() {
    install_older
    compiler_install "$matrix_compiler"
}

install_lint() {
    apt_install 1300 "${build_packages[@]}" "${lint_packages[@]}"
}

# export_part PART NAME PATH: exports NAME as PATH within PART, if that is installed.
export_part() {
    if installed "$1"; then printf 'export %s=%q\n' "$2" "$dir/$1/$3"; fi
}

# shellcheck disable=SC2016 # $PATH is for the shell that reads the output.
print_env() {
    local compiler cuda13 version older=()
    if installed ocloc; then printf 'export PATH=%q:"$PATH"\n' "$dir/ocloc/bin"; fi
    # The compiler's folder goes last, because conda puts other programs there too.
    if compiler=$(system_compiler); then
        printf 'export PATH="$PATH":%q\n' "$(dirname "$compiler")"
    elif installed "icpx-$current_compiler"; then
        printf 'export PATH="$PATH":%q\n' "$dir/icpx-$current_compiler/bin"
    fi
    export_part cuda-12.9 CUDA_PATH toolkit
    export_part rocm HIP_DEVICE_LIB_PATH lib/amdgcn/bitcode
    export_part ocloc-old TEST_OLD_OCLOC bin
    export_part nginx TEST_NGINX usr/sbin/nginx
    export_part libze-dev TEST_LEVEL_ZERO usr/include
    export_part libtbb-dev TEST_TBB usr/include
    export_part binutils-old TEST_OLD_LD bin/x86_64-conda-linux-gnu-ld
    export_part binutils-new TEST_NEW_LD bin/x86_64-conda-linux-gnu-ld
    export_part sccache TEST_SCCACHE bin/sccache
    export_part s3 TEST_WEED bin/weed
    export_part curl-7.76 TEST_CURL_RHEL lib/libcurl.so.4
    export_part curl-7.81 TEST_CURL_UBUNTU lib/libcurl.so.4
    export_part glibc TEST_OTHER_GLIBC x86_64-conda-linux-gnu/sysroot/lib64
    export_part build-tools TEST_NEW_CMAKE bin/cmake
    export_part build-tools TEST_NEW_CCACHE bin/ccache
    export_part "icpx-$matrix_compiler" TEST_MATRIX_COMPILER bin/icpx
    if cuda13=$(system_cuda13); then
        printf 'export TEST_CUDA13=%q\n' "$cuda13"
    else
        export_part cuda-13.0 TEST_CUDA13 toolkit
    fi
    for version in "${older_compilers[@]}"; do
        if installed "icpx-$version"; then older+=("$dir/icpx-$version/bin/icpx"); fi
    done
    if ((${#older[@]})); then
        (IFS=: && printf 'export TEST_OLDER_COMPILERS=%q\n' "${older[*]}")
    fi
}

(($#)) || set -- ''
only_plan=false
for mode; do
    case $mode in
    demo | test | older | matrix | lint)
        plan "$mode"
        $only_plan || "install_$mode"
        ;;
    plan) only_plan=true ;;
    env) print_env ;;
    -h | --help) usage ;;
    *) usage >&2 && exit 2 ;;
    esac
done
