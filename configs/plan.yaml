# What the job graph knows about the compiler's -### plan. A plan with anything else in it goes to
# the compiler unchanged.

# Options whose effect is the driver's own doing, or that leave files under names it chooses.
declined-options: [-save-offload-code*, -fsycl-dump-device-code*, -fproc-stat-report*, -ccc-*,
                   -gen-reproducer, -gen-reproducer=always, -gen-reproducer=error,
                   -working-directory*, -fdriver-only, -fintelfpga, -time, -fsycl-footer-path=*,
                   -fmodules, -fcxx-modules, -fmodule-output*]
# The same, but only in a command that links.
compile-only-options: [-v, --verbose, -save-temps*, --save-temps*, -qopt-report*, -ftime-report*,
                       -serialize-diagnostics*, --serialize-diagnostics*]
declined-variables: [CC_PRINT_*, CC_LOG_DIAGNOSTICS, CCC_OVERRIDE_OPTIONS]

# Lines of -### output that are neither jobs nor messages: the banner, and what the driver ran.
noise: '^(Intel\(R\) oneAPI|Intel SYCL compiler|DPC\+\+ compiler|.*clang version |Target: |Thread model: |InstalledDir: |Configuration file: |Build config: | \(in-process\)|.*clang-offload-bundler"? "?-type=)'
message: '^[^ ]*: \S*(warning|remark|note|command line (warning|remark)[^:]*): '

# Under -### the driver names the first place where it would look for these, without looking.
guessed-files: ["/*libspirv[-.]*bc"]
other-places: {/../lib/clc/: /../../lib/clc/, /../../clc/: /../../../share/clc/}

# With one of these options the driver writes a linker script itself, which -### does not leave. The
# query makes it leave that script in the working folder, and run nothing.
script-options: [-flink-huge-device-code, -fsycl-link-huge-device-code]
script-query: [-fsycl, -flink-huge-device-code, -fdriver-only, -save-temps, -x, c++, /dev/null]

# The programs of a plan that belong to no target family; targets/README.md describes the keys.
tools:
  # Under llvm-foreach it is the NVIDIA or AMD code generator, and only that is cached.
  - name: clang
    other-names: [clang++, "clang-[0-9]*"]
    kind: front-end
    cost: 100
    target-option: -triple
    device-option: -target-cpu
    cache:
      requires: [-cc1, ir]
      reads-no-folders: true
      labels: [-main-file-name, -dumpdir, -fdebug-compilation-dir=, -fcoverage-compilation-dir=,
               -fsycl-int-header=, -fsycl-int-footer=, -fsycl-unique-prefix=]
      bypass-options: [-debug-info-kind=*, -opt-record-file, -ftime-trace*, -stats-file=*, -fprofile*]
  # The probe only shows what it loads: that of 2024.2 has neither --version nor --help.
  - {name: llvm-spirv, kind: backend, probe: {args: [--no-such-option], passes: 1}, cache: {}}
  - {name: ld, other-names: [ld.*, "*-ld"], kind: linker, step: linker}
  - {name: clang-linker-wrapper, kind: linker, step: linker}
  - {name: clang-offload-wrapper, target-option: -target=}
  - {name: clang-offload-bundler, other-names: [clang-offload-*, llvm-offload-binary]}
  - {name: sycl-post-link, cost: 10}
  - {name: append-file}
  - {name: file-table-tform}
  - {name: llc}
  # With -fno-sycl-rdc, each compile merges the compiler's device libraries anew for each AOT target.
  # Only that is cached.
  - name: llvm-link
    probe: {args: [--version]}
    cache: {requires: ["*/libsycl-crt.bc"]}
  - {name: spirv-to-ir-wrapper}

# The `cost` of a pass over a source, which parses sycl.hpp and so takes seconds.
pass-cost: 1000

# Options that name a file which a step writes, for tools with no `output` of their own.
outputs: [-o, -o=, -output=, -outputs=, --output=, --out-file-list=, --out-increment=,
          -dependency-file, -MF, -split-dwarf-output, -opt-record-file, -ftime-trace=, -stats-file=,
          -stack-usage-file, -coverage-notes-file=, -serialize-diagnostic-file,
          -intel-opt-report-file=, -fsycl-int-header=, -fsycl-int-footer=]
# Those for the integration header and footer, which every device pass writes anew.
header-outputs: [-fsycl-int-header=, -fsycl-int-footer=]

# The options that decide whether the driver colours its own messages. The last one wins.
colour-on: [-fcolor-diagnostics, -fdiagnostics-color, -fdiagnostics-color=always]
colour-off: [-fno-color-diagnostics, -fno-diagnostics-color, -fdiagnostics-color=never]

# What makes a pass only list its headers.
list-headers: [-Eonly]

# Set for each job, unless the user has set them. Where the kernel gives huge pages only on request,
# glibc 2.35 and later then ask for them, in steps of 16 MiB; the tools fault far less.
job-variables: [GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=16777216]

# Memory to allow for each tool that runs at once.
memory-per-job-mib: 1024
