# Copies of the compiler and of its runtime, for tests that break them.
# shellcheck shell=bash

runtime_folder() {
    realpath "$(dirname "$(command -v icpx)")/../lib"
}

# Copies the runtime into the folder $1, so that it looks for the rest of itself there.
copy_runtime() {
    local lib
    lib=$(runtime_folder)
    mkdir -p "$1" && ln -s "$lib"/*.so* "$1"/ && rm "$1"/lib{sycl.so,ur_}*
    cp -P "$lib"/libsycl.so* "$lib"/libur_* "$1"/
}

# Makes the folder $1 a compiler of symbolic links. The drivers are copies, since they find their
# folder through /proc. A hard link would change the original's times under the other suites.
copy_compiler() {
    local root file
    root=$(dirname "$(runtime_folder)")
    mkdir "$1" && cp -as "$root"/{bin,include,lib,opt} "$1"
    for file in bin/icpx bin/compiler/clang; do
        cp -L --remove-destination "$root/$file" "$1/$file"
    done
    ln -f "$1"/bin/compiler/clang{,++}
}

# The same with headers of its own, since a pass depends on where a link leads.
move_compiler() {
    local folder
    copy_compiler "$1"
    for folder in include opt/compiler/include lib/clang; do
        rm -r "${1:?}/$folder" && cp -a "$(runtime_folder)/../$folder" "$1/$folder"
    done
}
