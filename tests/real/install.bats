#!/usr/bin/env bats
# The ways to install sycl-cc, and the files that go with it.
# shellcheck disable=SC2030,SC2031 # Each test has its own environment.

load ../lib/common

# Installs once from the tarball, and deletes the sources.
setup_file() {
    isolate
    unset CFLAGS CPPFLAGS LDFLAGS
    make -s -C "$ROOT" BUILD="$PWD" dist
    export TARBALL STAGED=$PWD/staged
    TARBALL=$(echo "$PWD"/sycl-cc-*.tar.gz)
    unpack_sources
    make -s -C sources -j2 CFLAGS=-O0 install PREFIX=/opt/sycl-cc DESTDIR="$STAGED"
    rm -r sources
}

setup() {
    isolate
    # From here on, nothing may come from the build under test unless it is named.
    PATH=${PATH//"$BUILD/bin:"/}
}

unpack_sources() {
    mkdir sources
    tar -xzf "$TARBALL" -C sources --strip-components=1
}

# The sycl-cc in prefix $1 builds with a shipped profile, and explains a failure by a shipped rule.
does_the_main_job() {
    need_program icpx
    cp "$ROOT"/tests/projects/common/{main.c,square.cpp,square.h} .
    run -0 "$1/bin/sycl-cc" --sycl-cc-profile=portable --sycl-cc-verbose=on -DON_DEVICE \
        main.c square.cpp -o program
    has "$1/libexec/sycl-cc/tools"
    lacks "$ROOT/"
    [ "$(./program)" = "square: 49" ]
    run -0 "$1/bin/sycl-cc" --inspect program
    has spir64_x86_64 Square

    mkdir no-runtimes
    OCL_ICD_VENDORS=$PWD/no-runtimes OCL_ICD_FILENAMES='' \
        run ! "$1/bin/sycl-c++" --sycl-cc-profile=cpu square.cpp -shared
    has opencl-cpu-runtime-missing
}

@test "an install from the tarball works after it is moved" {
    cp -a "$STAGED/opt/sycl-cc" "moved here"
    [ -z "$(find "moved here" -lname '/*' -o -xtype l)" ]
    does_the_main_job "$PWD/moved here"
}

@test "CMake finds the installed package and toolchain file" {
    need_program icpx cmake ninja
    local prefix=$STAGED/opt/sycl-cc
    PATH=$prefix/bin:$PATH CC=sycl-cc CXX=sycl-c++ \
        cmake -S "$ROOT/tests/projects/per-target" -B by-path -G Ninja -DGPUS=jit
    grep "^sycl-cc_DIR:PATH=$prefix/share/cmake/sycl-cc" by-path/CMakeCache.txt

    run -0 cmake -S "$ROOT/tests/projects/hard-coded" -B by-file -G Ninja \
        --toolchain "$prefix/share/sycl-cc/configs/cmake/toolchain.cmake"
    has "$prefix/bin/sycl-c++"
}

@test "uninstall removes every installed file and no other" {
    cp -a "$STAGED" staged
    touch staged/opt/sycl-cc/{bin/other,share/man/man1/other.1}
    unpack_sources
    make -s -C sources uninstall PREFIX=/opt/sycl-cc DESTDIR="$PWD/staged"
    [ "$(find staged ! -type d -printf '%f\n' | sort | xargs)" = "other other.1" ]
}

@test "the Debian package is clean under lintian and works when unpacked" {
    need_program dpkg-buildpackage dh lintian
    unpack_sources
    make -s -C sources deb
    mv sources/build/sycl-cc_*.deb sycl-cc.deb
    rm -r sources
    lintian --fail-on error,warning sycl-cc.deb
    dpkg -x sycl-cc.deb root
    ls root/usr/share/man/man{1/sycl-c++.1,5/sycl-cc.5,7/sycl-cc-{diagnostics,recipes}.7}.gz \
        root/usr/share/{zsh/vendor-completions/_sycl-cc,bash-completion/completions/sycl-c++}
    does_the_main_job "$PWD/root/usr"
}

@test "a git clone builds and installs, and works with the clone gone" {
    need_program git
    [ -e "$ROOT/.git" ] || skip "not a git checkout"
    git config --global safe.directory '*'
    git clone -q "$ROOT" clone
    make -s -C clone -j2 CFLAGS=-O0 install PREFIX="$PWD/prefix"
    [ -z "$(git -C clone status --porcelain)" ]
    rm -rf clone
    does_the_main_job "$PWD/prefix"
}

# Prints what bash offers at the end of "sycl-cc $1".
bash_offers() {
    # shellcheck disable=SC2016 # For the inner shell.
    COMP_LINE="sycl-cc $1" PATH=$BUILD/bin:$PATH bash -c '
        . "$1"
        compopt() { :; }
        read -ra COMP_WORDS <<<"$COMP_LINE"
        [[ $COMP_LINE == *" " ]] && COMP_WORDS+=("")
        COMP_POINT=${#COMP_LINE} COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _sycl_cc sycl-cc
        echo "${COMPREPLY[*]}"' bash "$STAGED/opt/sycl-cc/share/bash-completion/completions/sycl-cc"
}

@test "bash completes actions, settings, profiles and codes" {
    [ "$(bash_offers --doc)" = --doctor ]
    [ -z "$(bash_offers "-c --doc")" ]
    [ "$(bash_offers "-c --sycl-cc-over")" = --sycl-cc-override-targets= ]
    [ "$(bash_offers --sycl-cc-pch=)" = "auto on off" ]
    [ "$(bash_offers --sycl-cc-profile=jit,porta)" = jit,portable ]
    [ "$(bash_offers "--doctor intel-ar")" = intel-arc ]
    [ "$(bash_offers -fsycl-targets=spir64_x)" = spir64_x86_64 ]
    [ "$(bash_offers "--explain opencl-aot-mis")" = opencl-aot-missing ]
    [ -z "$(bash_offers main.c)" ]
}

# Types "sycl-cc $1", Tab and Enter into an interactive zsh, and prints the line that it would run.
zsh_completes() {
    cat >"$HOME/.zshrc" <<ZSHRC
fpath=("$STAGED/opt/sycl-cc/share/zsh/site-functions" \$fpath)
autoload -U compinit && compinit -u
report() { print -r -- \${=BUFFER} >completed; exit }
zle -N report && bindkey '^M' report && bindkey '^J' report
PS1=ready
ZSHRC
    # shellcheck disable=SC2016 # For the inner shell.
    PATH=$BUILD/bin:$PATH TERM=vt100 timeout 60 zsh -fc '
        zmodload zsh/zpty
        zpty shell zsh -di
        zpty -r shell screen "*ready*"
        zpty -w shell "sycl-cc $1"$'"'\\t'"'
        zpty -r shell >/dev/null' zsh "$1"
    cat completed
}

@test "zsh completes actions, settings, profiles and codes" {
    need_program zsh
    [ "$(zsh_completes --doc)" = "sycl-cc --doctor" ]
    [ "$(zsh_completes "-c --sycl-cc-sycl=wh")" = "sycl-cc -c --sycl-cc-sycl=when-asked" ]
    [[ $(zsh_completes --sycl-cc-profile=jit,porta) == "sycl-cc --sycl-cc-profile=jit,portable"* ]]
    [ "$(zsh_completes "--explain opencl-aot-mis")" = "sycl-cc --explain opencl-aot-missing" ]
}

@test "the schema and both completions know the settings that the program knows" {
    need_program jq
    "$BUILD/bin/sycl-cc" --show-config | grep -oE '^[a-z-]+' | sort >known
    grep -x profile known
    # Only a file can hold exceptions.
    jq -r '.properties | del(.exceptions) | keys[]' "$ROOT/configs/schema/settings.json" | sort | diff known -
    bash_offers "-c --sycl-cc-" | xargs -n1 | sed 's/^--sycl-cc-//; s/=$//' | sort | diff known -
    grep -oP -- '--sycl-cc-\K[a-z-]+(?==-)' "$ROOT/configs/completion/sycl-cc.zsh" | sort | diff known -
}

@test "the help, the manual and both completions know every action and setting" {
    local name
    grep -oP '^    \{"\K--[a-z-]+' "$ROOT/driver/actions/dispatch.c" | sort >actions
    grep -x -- --doctor actions
    bash_offers -- | xargs -n1 | grep -v '=$' | sort | diff actions -
    sed -n '/^local -a actions/,/^)/p' "$ROOT/configs/completion/sycl-cc.zsh" | grep -oP "^ *'\K--[a-z-]+" |
        sort | diff actions -
    "$BUILD/bin/sycl-cc" --sycl-cc-help >help
    grep -h -A1 '^\.TP' "$ROOT"/man/sycl-cc.[15] | sed 's/\\-/-/g' >entries
    for name in $(<actions) $("$BUILD/bin/sycl-cc" --show-config | grep -oE '^[a-z-]+'); do
        echo "$name"
        grep -qE -- "^  ([a-z-]+, )*${name}[ ,]" help
        grep -qE -- "fB$name(.fR| )" entries
    done
}

# validate SCHEMA FILE...
validate() {
    /usr/bin/python3 -c '
import json, sys, jsonschema, yaml
schema = json.load(open(sys.argv[1]))
for name in sys.argv[2:]:
    jsonschema.validate(yaml.safe_load(open(name)), schema)' "$ROOT/configs/schema/$1.json" "${@:2}"
}

@test "the shipped profiles and settings fit the schemas, and mistakes do not" {
    /usr/bin/python3 -c 'import jsonschema, yaml' || missing "python3-jsonschema and python3-yaml"
    validate profile "$ROOT"/targets/profiles/*.yaml "$ROOT"/tests/projects/per-target/*.yaml
    validate settings "$ROOT/configs/defaults.yaml"

    echo "targets: [{target: nvptx64, device: sm_80}]" >profile.yaml
    run -1 validate profile profile.yaml
    has "'device'"
    echo "sycl: never" >settings.yaml
    run -1 validate settings settings.yaml
    has "'never'"
}

@test "the installer says what it will install, and how large that is" {
    TOOLCHAIN_DIR=$PWD/tools run -0 "$ROOT/tests/toolchain/install.sh" plan older
    has "2400 MB  from conda-forge: dpcpp_impl_linux-64=2024.2.1" "will be installed: about"
    [ ! -e tools ]
}
