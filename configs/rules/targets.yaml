# Targets, devices and backend options that the compiler or a tool refuses.
rules:
  - code: sycl-target-invalid
    summary: "'{target|the name}' is not a SYCL target that this compiler knows"
    cause: "The name is misspelt, or belongs to a backend or a GPU that this compiler does not have."
    fix:
      - "write '{suggestion}'"
      - "use spir64, spir64_x86_64, spir64_gen, nvptx64-nvidia-cuda or amdgcn-amd-amdhsa, with no space after a comma"
      - "run 'sycl-cc --list-targets' for the device names"
    explain: |
      Target names are case-sensitive, and a list has no spaces. After an unknown name in a list
      the driver may crash; the backtrace says nothing more than the first line did.

      The aliases intel_gpu_*, nvidia_gpu_* and amd_gpu_* exist only for GPUs older than the
      compiler, and are written with underscores. For other GPUs give the family and the device
      apart, or let sycl-cc do so from a profile:

        -fsycl-targets=spir64_gen -Xsycl-target-backend=spir64_gen "-device bmg-g21"

      Current compilers refuse a bare amdgcn or nvptx, and the suffix -sycldevice on the NVIDIA and
      AMD triples. Write the three-part triple.
    evidence: fix-tried
    match:
      - text: "SYCL target is invalid"
        pattern: 'invalid: ''(?<target> ?(?<suggestion>[^'' ]+?)-sycldevice)'''
      - text: "SYCL target is invalid"
        pattern: 'invalid: ''(?<target> (?<suggestion>[^'']+))'''
      - text: "SYCL target is invalid"
        pattern: 'is invalid(?:: ''(?<target>[^'']*)'')?'
      - text: "invalid or unsupported offload target"
        pattern: 'target: ''(?<target>[^'']*)'''
        seen: [sycl, SYCL]

  - code: obsolete-sycldevice-triple
    summary: "the target triple probably still ends in -sycldevice"
    cause: "With that old suffix the compiler skips a pass that NVIDIA and AMD kernels need."
    fix:
      - "write -fsycl-targets=nvptx64-nvidia-cuda (or amdgcn-amd-amdhsa) on compile and link"
    explain: |
      Until 2021, SYCL triples had a fourth part, sycldevice. Compilers of the following years
      accepted it but no longer lowered the implicit global offset for it, so code generation stops
      at the intrinsic llvm.nvvm.implicit.offset. Current compilers refuse the name outright. Look
      for it in old makefiles and CMake caches, and rebuild every object.
    evidence: reported
    match:
      - text: ".implicit.offset"
        pattern: 'Cannot select: intrinsic %llvm\.(?:nvvm|amdgcn)\.implicit\.offset'

  - code: amdgcn-incomplete-triple
    summary: "the AMD target was probably given as bare 'amdgcn'"
    cause: "Without the amdhsa part of the triple, the backend has no way to launch kernels."
    fix:
      - "write -fsycl-targets=amdgcn-amd-amdhsa on compile and link, or use SYCL_CC_PROFILE=gfx90a"
    explain: |
      Some compilers accept amdgcn as a target and then generate code for no operating system.
      They warn about linking modules of different target triples, and lld fails on the first
      kernel that asks for its work-group size or a similar value. icpx 2025.3 refuses the short
      name. sycl-cc completes it for you.
    hides: [device-function-undefined]
    evidence: reported
    match:
      - text: "unsupported hsa intrinsic without hsa target"

  - code: fpga-target-removed
    summary: "this compiler no longer builds for FPGAs ({option|spir64_fpga})"
    cause: "FPGA support ended with oneAPI 2025.0 and its options were removed afterwards."
    fix:
      - "remove -fintelfpga and spir64_fpga from the build"
      - "for FPGA work, keep oneAPI 2025.0 or older with its FPGA add-on"
    explain: |
      icpx 2025.1 still parses the FPGA options and 2025.3 refuses them. Projects often list
      spir64_fpga only for the emulator; spir64 or spir64_x86_64 runs the same standard SYCL on a
      CPU.
    evidence: fix-tried
    match:
      - text: "has been removed from the compiler"
        pattern: 'option ''(?<option>[^'']*(?:fpga|-Xshardware|-Xssimulation)[^'']*)'''

  - code: ocloc-device-not-given
    summary: "target spir64_gen needs a device, and none was named"
    cause: "An ahead-of-time build is for particular Intel GPUs, so one must be named; there is no default."
    fix:
      - "name it: SYCL_CC_PROFILE=pvc, or -Xsycl-target-backend=spir64_gen \"-device pvc\" on the link"
      - "use spir64 ({use-jit|-fsycl-targets=spir64 and no -Xs}), the choice for all Intel GPUs"
    explain: |
      Despite its name, spir64_gen is not a generic target: "gen" is Intel's old name for its GPU
      architecture. Code for any Intel GPU is spir64, which the driver compiles when the program
      first runs.

      The device is an option of the link. Objects do not record it, so giving it only when
      compiling is not enough. Usual names are pvc (Data Center GPU Max), dg2 (Arc A-series),
      bmg-g21 (Arc B-series), mtl-h, lnl-m and tgllp; several can be listed with commas.

        sycl-cc --list-targets
    evidence: fix-tried
    match:
      - text: "Device name missing"
        pattern: 'Error:? Device name missing'

  - code: ocloc-unknown-device
    summary: "this ocloc does not know the device '{device|that was named}'"
    cause: "The name is misspelt, or the GPU is newer than this ocloc, or so old that it was dropped."
    fix:
      - "take the name from 'ocloc compile --help' or 'sycl-cc --list-targets'"
      - "for a new GPU, update ocloc: {install:ocloc}"
      - "for a GPU older than Tiger Lake, use a legacy ocloc (24.35 or older), or build for spir64"
    explain: |
      -device takes a name in lower case (pvc, bmg-g21), an IP version (12.60.7), a PCI id
      (0x0bd5), a family (xe-hpg), or a list of these with commas and no spaces.

      Each ocloc covers a range of GPUs. 22.43 has skl but nothing from Meteor Lake on; 26.27
      starts at tgllp. Ubuntu packages the older range as intel-ocloc-legacy.
    evidence: fix-tried
    match:
      - text: "Cannot get HW Info for device"
        pattern: 'for device(?! xe_lpgplus_b0)(?: (?<device>\S*[^\s.]))?'
      - text: "Could not determine device target"
        pattern: 'target: (?!xe_lpgplus_b0)(?<device>\S*[^\s.])'
      - text: "Failed to parse target"
        pattern: 'Failed to parse target : (?!xe_lpgplus_b0)(?<device>\S+)'
      - text: "Unknown device : "
        pattern: 'Unknown device : (?<device>\S+)'
        near: ['ocloc|gen compiler']

  - code: ocloc-alias-unknown
    summary: "the compiler turned the target into '{device|xe_lpgplus_b0}', a name that this ocloc does not know"
    cause: "The compiler and ocloc have different names for Arrow Lake H (intel_gpu_arl_h)."
    fix:
      - "build through sycl-cc with SYCL_CC_REPAIR=on (the default), which passes ocloc's own name"
      - "use -fsycl-targets=spir64_gen -Xsycl-target-backend=spir64_gen \"-device arl-h\""
    explain: |
      For an intel_gpu_* alias the compiler picks the -device name from a table of its own. icpx
      2025.3 maps intel_gpu_arl_h to xe_lpgplus_b0, which ocloc 26.27 rejects although it can
      build for that GPU. When you change to spir64_gen, recompile the objects too: the two
      spellings count as different targets.
    evidence: fix-tried
    match:
      - text: "xe_lpgplus_b0"
        pattern: '(?:HW Info for device|determine device target:|parse target :) (?<device>xe_lpgplus_b0)'

  - code: ocloc-invalid-option
    summary: "ocloc does not accept '{option|an option}'"
    cause: "Backend options reach ocloc as they are, and those meant for the GPU compiler must follow -options."
    fix:
      - "for a -ze-* or -cl-* option, write -Xsycl-target-backend=spir64_gen \"-options {option|OPTION}\""
      - "check the option against 'ocloc compile --help'; it may be meant for another target or a newer ocloc"
    explain: |
      For spir64 the backend options are handed to the GPU compiler at run time, so they are
      written bare. For spir64_gen they become ocloc's command line, where the same options go
      inside -options. A build that gains an AOT target therefore has to change them:

        -Xsycl-target-backend=spir64_gen "-device pvc -options -cl-fast-relaxed-math"
    evidence: fix-tried
    match:
      - text: "Invalid option (arg"
        pattern: '\(arg \d+\): (?!-device_options)(?<option>\S+)'

  - code: xs-device-reaches-cpu
    summary: "a backend option for GPUs ({option|-device}) reached opencl-aot, the CPU backend"
    cause: "-Xs gives its argument to every target, and opencl-aot does not take ocloc's options."
    fix:
      - "name the target: -Xsycl-target-backend=spir64_gen \"-device {device|NAME}\" in place of -Xs"
      - "build through sycl-cc with SYCL_CC_REPAIR=on (the default), which keeps -device from the CPU backend"
    explain: |
      -Xs is safe only while a build has one target. Once spir64_x86_64 is added, opencl-aot reads
      "-device pvc" as its own --device option, and fails on the -ze-* and -options flags too.
      Write every backend option in the form -Xsycl-target-backend=TARGET, with spir64 as the
      target for options of the JIT compiler.
    evidence: fix-tried
    match:
      - text: "device option: Cannot find option named"
        pattern: 'opencl-aot\S*: for the -?(?<option>-device) option: Cannot find option named ''(?<device>[^'']*)'''
      - text: "Unknown command line argument"
        pattern: 'opencl-aot\S*: Unknown command line argument ''(?<option>-(?:ze-|cl-|options|internal_options|device|revision_id|exclude_ir)[^'']*)'''

  - code: opencl-aot-invalid-option
    summary: "opencl-aot does not accept '{option|an option}'"
    cause: "The CPU backend has its own options, and its own names for instruction sets."
    fix:
      - "for -march, use sse4.2, avx, avx2 or avx512: -Xsycl-target-backend=spir64_x86_64 -march=avx2"
      - "check the option against 'opencl-aot --help'"
    explain: |
      The host compiler's -march values, such as x86-64-v3, haswell or native, mean nothing to
      opencl-aot. Without -march it builds for the CPU of the build machine. Options for the
      OpenCL compiler behind it go in --bo=OPTIONS.
    evidence: fix-tried
    match:
      - text: "march option: Cannot find option named"
        pattern: 'opencl-aot\S*: .*named ''(?<option>[^'']*)'''
      - text: "Unknown command line argument"
        pattern: 'opencl-aot\S*: Unknown command line argument ''(?!-(?:ze-|cl-|options|internal_options|device|revision_id|exclude_ir))(?<option>[^'']*)'''

  - code: backend-option-ambiguous
    summary: "{option|-Xsycl-target-backend} does not say which target it is for"
    cause: "The short form works only when there is exactly one target."
    fix:
      - "add the target, as in {option|-Xsycl-target-backend}=spir64_gen \"-device pvc\""
    explain: |
      After the equals sign, write the target exactly as it stands in -fsycl-targets. Do not
      change to -Xs to silence the error: that sends the option to every backend.
    evidence: fix-tried
    match:
      - text: "cannot deduce implicit triple value for"
        pattern: '(?<option>-Xsycl-target(?:-\w+)?)'

  - code: backend-option-unused
    summary: "'{option|a backend option}' is not used by this command, and -Werror makes that fatal"
    cause: "It names a target that is not in -fsycl-targets, or it is a link option on a compile."
    fix:
      - "spell the target as in -fsycl-targets, and pass ocloc and opencl-aot options only to the link"
      - "put it between --start-no-unused-arguments and --end-no-unused-arguments"
    explain: |
      Options given for spir64_gen do not apply to intel_gpu_* targets, nor the other way round.
      ocloc and opencl-aot run at link time, so some compilers also call their options unused
      under -c. The architecture of an NVIDIA or AMD target is different: compile and link both
      need it.
    evidence: fix-tried
    match:
      - text: "error: argument unused during compilation"
        pattern: 'compilation: ''(?<option>-(?:Xsycl-target-|Xs[ '']|fsycl-max-parallel-link-jobs|fsycl-device-code-split|flink-huge-device-code)[^'']*)'

  - code: alias-with-device
    summary: "{target|an intel_gpu target} already names a GPU and cannot take -device"
    cause: "An intel_gpu_* alias stands for spir64_gen together with one device."
    fix:
      - "drop the -device option"
      - "use -fsycl-targets=spir64_gen to give a list of devices"
    explain: |
      Choose one of the two forms. Aliases compile the source once for each GPU and define a macro
      for it; spir64_gen with "-device a,b" compiles the source once and leaves the rest to ocloc.
    evidence: fix-tried
    match:
      - text: "for target 'intel_gpu_"
        pattern: 'unsupported option ''-device[^'']*'' for target ''(?<target>\w+)'''

  - code: duplicate-offload-targets
    summary: "two of the targets have the same name inside the object file"
    cause: >-
      Either two aliases mean the same GPU, or a compiler older than 2025.3 was given two NVIDIA or
      two AMD architectures.
    fix:
      - "name each GPU once (intel_gpu_dg2_g10 and intel_gpu_acm_g10 are the same)"
      - "for several NVIDIA or AMD architectures, use icpx 2025.3 or later, or build once for each"
    explain: |
      With icpx 2024.2 and 2025.1, do not repeat -Xsycl-target-backend --offload-arch instead: they
      accept that and silently build only the first architecture. For NVIDIA, one old architecture
      is often enough, since the driver compiles its PTX for newer GPUs at run time.
    evidence: fix-tried
    match:
      - text: "Duplicate targets are not allowed"

  - code: offload-arch-list
    summary: "'{device|the value}' was read as a single GPU architecture"
    cause: "After -Xsycl-target-backend, the compiler takes one architecture and no list."
    fix:
      - "list aliases: -fsycl-targets=nvidia_gpu_sm_80,nvidia_gpu_sm_90 (icpx 2025.3 or later)"
      - "let sycl-cc write the flags: SYCL_CC_PROFILE=sm_80,sm_90"
    explain: |
      Neither a comma list nor two flags in one quoted string works. icpx 2025.3 accepts the comma
      list without complaint and builds only its first entry. To see what a program holds:

        sycl-cc --inspect PROGRAM
    evidence: fix-tried
    match:
      - text: " gpu architecture: "
        pattern: 'nsupported (?:CUDA|HIP) gpu architecture: (?<device>\w+(?:[,;]| --)\S*)'

  - code: offload-arch-needs-new-driver
    summary: "--offload-arch by itself works only with --offload-new-driver"
    cause: "With the default offload driver, SYCL targets come from -fsycl-targets."
    fix:
      - "use -fsycl-targets=nvidia_gpu_sm_80 or amd_gpu_gfx90a, or SYCL_CC_PROFILE=sm_80"
      - "add --offload-new-driver to every compile and link"
    explain: |
      Do not just add -fsycl-targets=nvptx64-nvidia-cuda and keep the option: the compiler then
      ignores --offload-arch and builds for its default architecture. If you choose the new driver,
      use it throughout, because an old-style link drops the kernels of new-style objects.
    evidence: fix-tried
    match:
      - text: "is supported when '-fsycl' is set with"
        pattern: '--offload-new-driver'

  - code: amdgpu-arch-not-given
    summary: "the AMD target needs an architecture, and none was named"
    cause: "AMD code runs only on the gfx architecture it was built for, so there is no default."
    fix:
      - "name it: SYCL_CC_PROFILE=gfx90a, or -fsycl-targets=amd_gpu_gfx90a on compile and link"
      - "add -Xsycl-target-backend=amdgcn-amd-amdhsa --offload-arch=gfx90a to compile and link"
    explain: |
      Usual values are gfx908 (MI100), gfx90a (MI200), gfx942 (MI300), gfx1030 (RX 6800) and
      gfx1100 (RX 7900). SYCL_CC_PROFILE=native takes the one in this machine, and so does:

        rocminfo | grep gfx
    evidence: fix-tried
    match:
      - text: "missing AMDGPU architecture"
        unless: ['nsupported HIP gpu architecture|invalid target ID']

  - code: rocm-unknown-arch
    summary: "the compiler or the ROCm device libraries do not know '{device|this AMD architecture}'"
    cause: "The name is misspelt, or the GPU is newer than the compiler or than ROCm."
    fix:
      - "check the name with 'rocminfo | grep gfx' or 'sycl-cc --list-targets'"
      - "update the libraries: {install:rocm-device-libs}"
      - "use a newer compiler (gfx950 needs icpx 2025.1)"
    explain: |
      Two parts must know an AMD architecture. "unsupported HIP gpu architecture" comes from the
      compiler's own list. "cannot find ROCm device library for gfxN" means that the bitcode folder
      has no oclc_isa_version_N.bc. Code for a neighbouring architecture will not run.
    evidence: fix-tried
    match:
      - text: "cannot find ROCm device library for gfx"
        pattern: 'library for (?<device>gfx\w+)'
      - text: "nsupported HIP gpu architecture"
        pattern: 'architecture: (?<device>[\w:+-]++)(?![,;]| --)'
      - text: "invalid target ID '"
        pattern: 'ID ''(?<device>gfx[^'', ]*)'''

  - code: ptxas-unknown-arch
    summary: "the compiler or this CUDA toolkit does not support '{device|this NVIDIA architecture}'"
    cause: "The name is misspelt, newer than one of the two, or was dropped: CUDA 13 starts at sm_75."
    fix:
      - "choose a toolkit that has it with --cuda-path=DIR or SYCL_CC_CUDA_PATH=DIR"
      - "for a very new GPU, build for an older sm such as sm_90; the driver compiles that PTX at run time"
    explain: |
      "unsupported CUDA gpu architecture" comes from the compiler: icpx 2024.2 goes up to sm_90a,
      2025.1 to sm_100, and 2025.3 adds sm_101 and sm_120. "not defined for option 'gpu-name'"
      comes from ptxas: CUDA 12.9 covers sm_50 to sm_121, and CUDA 13.0 starts at sm_75. This lists
      what a toolkit has:

        ptxas --help
    evidence: fix-tried
    match:
      - text: "is not defined for option 'gpu-name'"
        pattern: 'Value ''(?!sm_50'')(?<device>[^'']+)'''
      - text: "nsupported CUDA gpu architecture"
        pattern: 'architecture: (?<device>[\w.]++)(?![,;]| --)'
      - text: "is supported by CUDA versions between"
        pattern: 'GPU arch (?<device>\w+)'

  - code: link-target-mismatch
    summary: "the link is for {target|one target}, but its objects were compiled for {found|another}"
    cause: >-
      The link keeps only device code for its own targets. It can succeed without the kernels, and
      the program then fails at its first launch.
    fix:
      - "give compile and link the same -fsycl-targets and architecture (in CMake, add them to target_link_options too)"
      - "set SYCL_CC_PROFILE for the whole build, and recompile objects left from other targets"
    explain: |
      Every spelling counts as a target of its own: spir64_gen and intel_gpu_pvc do not match, nor
      do sm_80 and sm_90. A link without -fsycl-targets is for spir64. The names in the compiler's
      warning are internal ones and cannot be copied into the flag.

      The compiler warns only when no input has the target, so one stale object among good ones
      goes unnoticed. This shows the targets of each:

        sycl-cc --inspect FILE...

      Some compilers of 2022 and 2023 also warn when the two names differ only by an sm_NN suffix.
      That warning is false and is not reported.
    hides: [no-image-for-device, linked-without-sycl-driver]
    evidence: fix-tried
    match:
      - text: "linked binaries do not contain expected"
        pattern: 'expected ''(?<target>[^'']+)'' target(?!; found targets: ''(?:[^'']* )?\k<target>-sm_)(?:; found targets: ''(?<found>[^'']*)'')?'
