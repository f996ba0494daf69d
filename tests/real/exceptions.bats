#!/usr/bin/env bats
# Sources that a project leaves out of a target.

load ../lib/common
load ../lib/kernels

setup() {
    isolate
    need_program icpx ocloc opencl-aot jq
    mkdir -p src/heavy
    busy_program >src/main.cpp
    busy_program | sed 's/busy/slow/g; s/int main/void heavy/' >src/heavy/slow.cpp
}

except() { printf 'profile: %s\nexceptions:\n  - sources: ["%s"]\n    without: [%s]\n' "$@" >.sycl-cc.yaml; }

# The targets for which the file $1 has the kernel $2.
targets_of() {
    sycl-cc --inspect "$1" --json |
        jq -r --arg name "$2" '[.files[].targets[] | select(any(.kernels[]; test($name))) | .target] | sort | join(",")'
}

@test "a source is left out of a target, in one command and in several, and the link is silent" {
    except portable,pvc 'src/**/slow.*' cpu
    run -0 sycl-c++ src/main.cpp src/heavy/slow.cpp -o one
    lacks sycl-cc:
    sycl-c++ -c src/main.cpp src/heavy/slow.cpp
    run -0 sycl-c++ main.o slow.o -o several
    lacks sycl-cc:
    local program
    for program in one several; do
        [ "$(targets_of $program slow)" = spir64,spir64_gen ]
        [ "$(targets_of $program busy)" = spir64,spir64_gen,spir64_x86_64 ]
    done
}

@test "the kernels of such a source run on that device through JIT" {
    except cpu,pvc src/heavy cpu
    cp "$EXAMPLES/saxpy.cpp" src/heavy
    sed -i 's/int main/void unused/' src/main.cpp
    sycl-c++ src/main.cpp src/heavy/saxpy.cpp -o app
    [ "$(targets_of app busy)" = spir64_gen,spir64_x86_64 ]
    ONEAPI_DEVICE_SELECTOR=opencl:cpu ./app
}

@test "they keep their JIT image in an archive" {
    except cpu,pvc src/heavy pvc
    sed -i 's/int main() {/void heavy(); & heavy();/' src/main.cpp
    sycl-c++ -c src/main.cpp src/heavy/slow.cpp && ar rcs libslow.a slow.o
    run -0 sycl-c++ main.o -L. -lslow -o app
    lacks sycl-cc:
    [ "$(targets_of app slow)" = spir64,spir64_x86_64 ]
}

@test "the new driver drops that image from an archive, which is an error" {
    except cpu,pvc src/heavy pvc
    sed -i 's/int main() {/void heavy(); & heavy();/' src/main.cpp
    sycl-c++ --offload-new-driver -c src/main.cpp src/heavy/slow.cpp && ar rcs libslow.a slow.o
    run -1 sycl-c++ --offload-new-driver main.o libslow.a -o app
    has '[new-driver-archive]'
    sycl-c++ --offload-new-driver main.o -Wl,--whole-archive libslow.a -Wl,--no-whole-archive -o app
    [ "$(targets_of app slow)" = spir64,spir64_x86_64 ]
}

@test "a malformed pattern, and one that leaves no target, name their line" {
    except portable 'src/[a' cpu
    run -1 sycl-c++ -c src/main.cpp
    has .sycl-cc.yaml:3 "a [ is not closed"
    except portable 'src/{a,b}.cpp' cpu
    run -1 sycl-c++ -c src/main.cpp
    has .sycl-cc.yaml:3 braces
    except portable 'src/*.cpp' portable
    run -1 sycl-c++ -c src/main.cpp
    has .sycl-cc.yaml:3 "leaves src/main.cpp with no target"
    except pvc,bmg-g21 'src/*.cpp' pvc
    run -1 sycl-c++ -c src/main.cpp
    has .sycl-cc.yaml:4 "name bmg-g21 too"
}
