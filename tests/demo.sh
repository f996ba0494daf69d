#!/usr/bin/env bash
# Installs what is missing, builds sycl-cc, builds and runs an example, and shows a failure explained.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
cd "$root"
build=$(realpath -m "${TEST_BUILD:-build}")

heading() {
    printf '\n== %s\n' "$1"
}

show() {
    echo "\$ $*"
    "$@"
}

heading "Installing what is missing"
tests/toolchain/install.sh demo
eval "$(tests/toolchain/install.sh env)"

heading "Building sycl-cc"
make -s -j"$(nproc)" BUILD="${TEST_BUILD:-build}"
PATH=$build/bin:$PATH

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp "$root/tests/examples/saxpy.cpp" .

heading "What this machine can build"
show sycl-cc --doctor || true

profile=portable
sycl-cc --doctor "$profile" >/dev/null 2>&1 || profile=jit
heading "Building and running an example with profile '$profile'"
show sycl-cc "--sycl-cc-profile=$profile" saxpy.cpp -o saxpy
show sycl-cc --inspect saxpy
show ./saxpy

heading "A failure, explained: a build for the CPU with the OpenCL runtime hidden"
mkdir no-runtimes
unset OCL_ICD_FILENAMES
if OCL_ICD_VENDORS=$PWD/no-runtimes show sycl-cc -fsycl-targets=spir64_x86_64 saxpy.cpp -o saxpy; then
    echo "demo.sh: that build should have failed" >&2
    exit 1
fi

heading "To use this build in your own shell"
# shellcheck disable=SC2016 # Text for the reader to paste.
printf 'eval "$(%q env)"\nexport PATH=%q:"$PATH"\n' "$root/tests/toolchain/install.sh" "$build/bin"
