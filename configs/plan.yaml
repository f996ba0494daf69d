# What the job graph knows about the compiler's -### plan. A plan with anything else in it goes to
# the compiler unchanged.

# Options whose effect is the driver's own doing, or that leave files under names it chooses.
declined-options: [-v, --verbose, -MJ*, -gen-cdb-fragment-path*, -save-temps*, --save-temps*,
                   -save-offload-code*, -fsycl-dump-device-code*, -fproc-stat-report*, -ccc-*,
                   -gen-reproducer, -gen-reproducer=always, -gen-reproducer=error,
                   -working-directory*, -fdriver-only, -serialize-diagnostics*,
                   --serialize-diagnostics*, -fintelfpga, -qopt-report*, -ftime-report*, -time,
                   -MV, -fmodules, -fcxx-modules, -fmodule-output*]
declined-variables: [CC_PRINT_*, CC_LOG_DIAGNOSTICS, CCC_OVERRIDE_OPTIONS]

# Lines of -### output that are neither jobs nor messages: the banner, and what the driver ran.
noise: '^(Intel\(R\) oneAPI|Intel SYCL compiler|DPC\+\+ compiler|.*clang version |Target: |Thread model: |InstalledDir: |Configuration file: |Build config: | \(in-process\)|.*clang-offload-bundler"? "?-type=)'
message: '^[^ ]*: \S*(warning|remark|note|command line (warning|remark)[^:]*): '

# Under -### the driver names the first place where it would look for these, without looking.
guessed-files:
  paths: ["/*libspirv-*.bc"]
  other-places: {/../lib/clc/: /../../lib/clc/, /../../clc/: /../../../share/clc/}

# Program name: what the driver calls the step when it fails. ~ where we leave that to the driver.
programs:
  clang: ~
  clang++: ~
  clang-[0-9]*: ~
  append-file: ~
  clang-offload-*: ~
  clang-linker-wrapper: linker
  file-table-tform: ~
  llc: ~
  llvm-foreach: ~
  llvm-link: ~
  llvm-spirv: ~
  spirv-to-ir-wrapper: ~
  sycl-post-link: ~
  ld: linker
  ld.*: linker
  "*-ld": linker

# Options that name a file which the job writes.
outputs: [-o, -o=, -output=, -outputs=, --output=, --out-file-list=, --out-increment=,
          -dependency-file, -MF, -split-dwarf-output, -opt-record-file, -ftime-trace=, -stats-file=,
          -stack-usage-file, -coverage-notes-file=]
# The same, where each job replaces the whole file and nothing depends on its name.
versioned-outputs: [-fsycl-int-header=, -fsycl-int-footer=]

# Rough times, which only decide what starts first. Any other step costs 1.
costs: {ocloc: 1000, opencl-aot: 200, lld: 100, ptxas: 100, -cc1: 100, sycl-post-link: 10}

# The options that decide whether the driver colours its own messages. The last one wins.
colour-on: [-fcolor-diagnostics, -fdiagnostics-color, -fdiagnostics-color=always]
colour-off: [-fno-color-diagnostics, -fno-diagnostics-color, -fdiagnostics-color=never]

# Steps under llvm-foreach that are worth caching although no stand-in can reach them.
cached-steps:
  # The probe only shows what it loads: that of 2024.2 has neither --version nor --help.
  - {name: llvm-spirv, probe: {args: [--no-such-option], passes: 1}, output: [-o], cache: {}}
  # The NVIDIA and AMD code generators. A label is not a file, and does not reach the result.
  - name: clang
    other-names: [clang++, "clang-[0-9]*"]
    output: [-o]
    cache:
      requires: [-cc1, ir]
      labels: [-main-file-name, -dumpdir, -fdebug-compilation-dir=, -fcoverage-compilation-dir=]
      bypass-options: [-debug-info-kind=*, -opt-record-file, -ftime-trace*, -stats-file=*, -fprofile*]

# When the compiler runs its own plan: which commands write a depfile, and what makes a pass only
# list its headers.
lost-headers:
  asked-by: [-MD, -MMD, -MF*, --write-dependencies, --write-user-dependencies, "-Wp,-M*"]
  add: [-Eonly]

# Set for each job, unless the user has set them. Where the kernel gives huge pages only on request,
# glibc 2.35 and later then ask for them, in steps of 16 MiB; the tools fault far less.
job-variables: [GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=16777216]

# Memory to allow for each tool that runs at once.
memory-per-job-mib: 1024
