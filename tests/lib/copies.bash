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

# Makes the folder $1 a compiler of symbolic links. The drivers are hard links or copies, since they
# find their folder through /proc.
copy_compiler() {
    local root file
    root=$(dirname "$(runtime_folder)")
    mkdir "$1" && cp -as "$root"/{bin,include,lib,opt} "$1"
    for file in bin/icpx bin/compiler/clang{,++}; do
        rm "$1/$file"
        cp -lL "$root/$file" "$1/$file" 2>/dev/null || cp -L "$root/$file" "$1/$file"
    done
}

# Copies the folder $1 to $2, by hard links where both are on one file system.
copy_tree() {
    cp -al "$1" "$2" 2>/dev/null || { rm -rf "$2" && cp -a "$1" "$2"; }
}
