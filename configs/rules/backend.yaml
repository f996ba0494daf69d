# A backend tool ran and failed on the device code.
rules:
  - code: backend-step-failed
    last-resort: true
    narrow: true
    summary: "the backend step '{step|for one target}' failed, and no known cause fits"
    cause: "{without-step}The tool's own message, if it printed one, is above the llvm-foreach or clang-linker-wrapper line."
    fix:
      - "{with-step}study it with the command above; 'sycl-cc --bisect {kept-folder}' reduces it for a bug report"
      - "{without-step}link through sycl-cc, to find the kernel and get a command that reproduces it"
      - "run 'sycl-cc --doctor' to check that the tool's version fits the compiler"
      - "{unless:aot}if an object or a library comes from another release of the compiler, rebuild it with this one"
      - "{if:aot}leave this target out; on Intel devices, spir64 ({use-jit|-fsycl-targets=spir64 and no -Xs}) needs no backend tool"
    explain: |
      After the C++ compile, the link runs one more tool on each device image. The driver names
      the step, not the tool:

        gen compiler       ocloc, for Intel GPUs
        x86_64 compiler    opencl-aot, for CPUs
        ptxas, fatbinary   the CUDA toolkit, for NVIDIA GPUs
        amdgcn-link        lld, for AMD GPUs
        llvm-spirv         the translation to SPIR-V

      llvm-foreach only starts these tools, and an empty "llvm-foreach:" line means that one of
      them returned an error. ocloc prints its errors on standard output, so a log of standard
      error alone will not have them. Exit code 245 from ocloc or opencl-aot is a failure to
      compile a kernel, and 226 from ocloc is a bad command line.

      With the bare compiler, -v shows each command and -save-temps keeps its input. The driver's
      crash banner and its note about preprocessed sources can be ignored.
    rank: 0
    evidence: fix-tried
    match:
      - text: " command failed "
        pattern: '(?<step>(?<aot>gen compiler|x86_64 compiler|amdgcn-link)|llvm-spirv|sycl-post-link|sycl-link) command failed'
      - text: " command failed "
        pattern: '(?<step>(?<aot>ptxas|fatbinary)) command failed'
        seen: [sycl, SYCL, icpx, dpcpp, llvm-foreach]
      - text: "' failed"
        pattern: 'error: ''(?:[^'']*/)?(?<step>(?<aot>ocloc|opencl-aot)|llvm-spirv|sycl-post-link)'' failed'
      - text: "' failed"
        pattern: 'clang-linker-wrapper: error: ''(?:[^'']*/)?(?<step>(?<aot>ptxas|fatbinary|nvlink|lld|clang)|llvm-link)'' failed'
        seen: [sycl, SYCL, icpx, dpcpp]

  - code: backend-out-of-memory
    summary: "a step of the SYCL build was killed or ran out of memory"
    cause: >-
      A backend can need many gigabytes for one large device image, and a parallel build runs
      several at once. The system kills the largest process without a message.
    fix:
      - "run fewer at once: lower -j, SYCL_CC_JOBS and -fsycl-max-parallel-link-jobs"
      - "make the images smaller with -fsycl-device-code-split=per_kernel, without -g, or with fewer devices"
    explain: |
      "llvm-foreach: Killed" means that the tool got SIGKILL. That is nearly always the kernel's
      out-of-memory killer or the memory limit of a container or batch job; a time limit looks the
      same. To confirm:

        dmesg | grep -i 'out of memory'

      The limits multiply: make -j8 with -fsycl-max-parallel-link-jobs=8 can run 64 backends. With
      Ninja, a job pool (CMAKE_JOB_POOL_LINK) limits the links alone.
    rank: 60
    evidence: fix-tried
    match:
      - text: "llvm-foreach: "
        pattern: 'llvm-foreach: .*\bKilled'
      - text: "unable to execute command: Killed"
        seen: [-fsycl, SYCL, llvm-foreach, spir64]
      - text: "LLVM ERROR: out of memory"
        seen: [-fsycl, SYCL, llvm-foreach, spir64]
      - text: "std::bad_alloc"
        near: ['llvm-foreach:|(?:gen|x86_64) compiler command failed']
      - text: "Memory allocation failure"
        pattern: 'ptxas fatal'
        seen: [sycl, SYCL, icpx, dpcpp, llvm-foreach]

  - code: igc-crash
    narrow: true
    summary: "Intel's GPU compiler crashed while building for {device|one of the devices}"
    cause: "This is a fault in ocloc or its IGC library, most often because they are much older than the compiler."
    fix:
      - "update ocloc and IGC together: {install:ocloc}"
      - "take {device|that device} out of the list and add spir64, so that it is compiled at run time"
    explain: |
      Each compiler release uses SPIR-V features that older GPU compilers were never tested with.
      ocloc 22.43, for example, aborts on ordinary kernels from icpx 2025.3 that ocloc 26.27
      builds. Long-term-support drivers lag in the same way.

      If a current ocloc crashes too, report it to github.com/intel/intel-graphics-compiler with the
      folder that sycl-cc --bisect leaves.
    evidence: fix-tried
    match:
      - text: "IGC: Internal Compiler Error"
        near: ['Build failed for : (?<device>\S+)|\z']
      - text: "gen compiler command failed"
        near: ['llvm-foreach: [^\n]*(?:Segmentation fault|Aborted|Illegal instruction|Floating point exception|Bus error)']
        unless: ['std::bad_alloc|out of memory|No space left']
        within: 3

  - code: fp64-unsupported
    summary: "{kernel|a kernel} uses double, which the device does not have"
    cause: >-
      Arc A-series and most Iris Xe GPUs have no FP64. A literal such as 0.5 in float code is
      enough to need it.
    fix:
      - "use float, and write literals as 0.5f; -Wdouble-promotion finds the hidden uses"
      - "to keep double kernels for other devices, build for spir64 and launch them only if device.has(sycl::aspect::fp64)"
      - "to have ocloc leave such kernels out, add \"-options -cl-poison-unsupported-fp64-kernels\" to its options"
    explain: |
      An ahead-of-time build compiles every kernel for every listed device, so one double kernel
      fails the link even if it would never be launched there. With spir64 the kernel is compiled
      only when used. Compilers from before 2023 also need -fsycl-device-code-split=per_kernel for
      that, or a double kernel takes its neighbours down with it.

      Look for unsuffixed literals, M_PI, the C functions sqrt and pow called with integers, and
      templates that are instantiated for double.
    evidence: fix-tried
    match:
      - text: "ouble type is not supported on this platform"
        unless: ['warning[^\n]*ouble type is not supported']
        near: ['in kernel:? ''(?:typeinfo name for )?(?<kernel>[^''\n]+)''|\z']
        within: 1
      - text: "aspect fp64 is not supported"
      - text: "Double arithmetic operation is not supported on this platform"
        pattern: 'error ?:(?: in kernel ''(?:typeinfo name for )?(?<kernel>[^'']+))?'

  - code: unsupported-sub-group-size
    narrow: true
    summary: "the target cannot give a kernel its required sub-group size ({size|the tool does not say which})"
    cause: >-
      Each device has a fixed set of sub-group sizes, and an ahead-of-time build compiles even the
      kernels that would never be launched on it.
    fix:
      - "change reqd_sub_group_size: 16 and 32 suit Intel GPUs, NVIDIA has only 32, and AMD has 64 (CDNA) or 32 (RDNA)"
      - "name an Intel GPU in the flags of every compile and link, as in -fsycl-targets=spir64,intel_gpu_pvc -fsycl-device-code-split=per_kernel; the compiler then leaves such kernels out for it"
      - "build for spir64 with -fsycl-device-code-split=per_kernel, and choose by info::device::sub_group_sizes at run time"
    explain: |
      Data Center GPU Max (pvc) and the Xe2 GPUs have sizes 16 and 32; older Intel GPUs also have
      8; the CPU has 4 to 64. Code that instantiates a kernel for several sizes must leave out those
      that a target lacks.

      Older opencl-aot reports this as a bare CL_BUILD_PROGRAM_FAILURE. Other failures can look the
      same, so if no kernel asks for a size, see backend-step-failed. For NVIDIA and AMD the
      compiler only warns, and uses the hardware's size in place of the one requested.
    evidence: fix-tried
    match:
      - text: "required subgroup size"
        pattern: 'required subgroup size (?<size>\d+), which is unsupported'
      - text: "Sub-group size "
        pattern: 'Sub-group size (?<size>\d+) is not supported'
      - text: "requires sub_group size"
        pattern: 'error: attribute argument (?<size>\d+)'
      - text: "Unsupported required sub group size"
      - text: "CL_BUILD_PROGRAM_FAILURE"
        pattern: 'Failed to build'
        generic: true
        near: ['x86_64 compiler command failed|''opencl-aot'' failed']
        unless: ['CompilerException|JIT session error|[Ee]rror: (?!x86_64 compiler|''opencl-aot''|linker command)']
        within: 10

  - code: kernel-arguments-too-large
    summary: "{demangle:kernel|a kernel} captures {bytes:size|too much} by value; the limit is {bytes:limit|2 KiB on Intel GPUs}"
    cause: "Everything that a kernel's lambda captures is passed as kernel arguments, which have a small fixed space."
    fix:
      - "put the large object in device memory (USM or a buffer) and capture a pointer to it"
      - "capture only the members that the kernel uses, not the whole struct or *this"
    explain: |
      Intel GPUs allow 2 KiB. NVIDIA allows 4 KiB, or just under 32 KiB with CUDA 12.1 and sm_70 or
      later. An ahead-of-time build fails at the link; with spir64 the first launch throws.
      -Wsycl-strict makes the compiler warn at the kernel's source line.
    evidence: fix-tried
    match:
      - text: "Total size of kernel arguments exceeds limit"
        pattern: 'exceeds limit(?:! Total arguments size: (?<size>\d+), limit: (?<limit>\d+))?'
        near: ['in kernel:? ''(?:typeinfo name for )?(?<kernel>[^''\n]+)''|\z']
        within: 1
      - text: "uses too much parameter space"
        pattern: 'function ''(?<kernel>[^'']+?)(?:_with_offset)?'' uses too much parameter space \((?<size>\w+) bytes, (?<limit>\w+) max'
      - text: "uses too much parameter space"
        pattern: 'space \((?<size>\w+) bytes, (?<limit>\w+) max'
      - text: "size of kernel arguments ("
        pattern: 'error: size of kernel arguments \((?<size>\d+) bytes\).* maximum of (?<limit>\d+)'
      - text: "Formal parameter space overflowed"
        pattern: '\((?<size>\d+) bytes required, max (?<limit>\d+) bytes allowed\)(?: in function (?<kernel>\w+))?'
        seen: [sycl, SYCL, icpx, dpcpp, llvm-foreach, _ZTS]

  - code: ptxas-shared-memory-limit
    summary: "kernel {demangle:kernel|(unnamed)} uses {bytes:size|a large amount} of static local memory; NVIDIA's limit is {bytes:limit|48 KiB}"
    cause: "The limit on local memory whose size is fixed at compile time is the same on every sm, so a newer one does not help."
    fix:
      - "use a smaller array, or a smaller work-group if the array grows with it"
      - "allocate it at run time with sycl::local_accessor"
    explain: |
      What SYCL calls local memory, CUDA calls shared memory. Arrays from group_local_memory and
      variables at work-group scope are static, and ptxas adds up all that a kernel uses.

      A local_accessor is sized at launch and can use the larger memory of recent GPUs. Above 48
      KiB the runtime has to opt in; with the DPC++ CUDA backend, set
      SYCL_PI_CUDA_MAX_LOCAL_MEM_SIZE to the number of bytes.

      Each kernel may be reported twice, the second time with the suffix _with_offset.
    evidence: fix-tried
    match:
      - text: "uses too much shared data"
        pattern: 'function ''(?<kernel>[^'']+?)(?:_with_offset)?'' uses too much shared data(?: \((?<size>\w+) bytes, (?<limit>\w+) max)?'
      - text: "uses too much shared data"
        pattern: 'shared data \((?<size>\w+) bytes, (?<limit>\w+) max'

  - code: local-memory-limit
    summary: "kernel {demangle:kernel|(unnamed)} uses {bytes:size|a large amount} of local memory; the device has {bytes:limit|less}"
    cause: "A work-group's local memory is a hardware resource, 64 KiB on most AMD GPUs."
    fix:
      - "use a smaller array, or a smaller work-group if the array grows with it"
      - "size it at run time with sycl::local_accessor, from info::device::local_mem_size"
    explain: |
      Tile sizes chosen for one GPU often do not fit another. A local_accessor moves the check to
      the launch, where the program can ask the device first; it does not raise the limit.
    evidence: fix-tried
    match:
      - text: "local memory ("
        pattern: 'local memory \((?<size>\d+)\) exceeds limit \((?<limit>\d+)\) in (?:function )?''(?<kernel>[^'']+?)(?:_with_offset)?'''
        seen: [sycl, SYCL, icpx, dpcpp, llvm-foreach, _ZTS]
      - text: "local memory limit exceeded"
        pattern: 'exceeded \((?<size>\d+)\) in (?:function )?''?(?<kernel>\w+)'
        seen: [sycl, SYCL, icpx, dpcpp, llvm-foreach, _ZTS]

  - code: private-memory-limit
    summary: "{demangle:kernel|a kernel} needs {bytes:size|a large amount} of private memory for each work-item, more than {bytes:limit|the device allows}"
    cause: "Every work-item gets its own copy of the kernel's local variables."
    fix:
      - "move large arrays out of the kernel's variables into device memory"
      - "if it fails only in a debug build, compile this file with -O1 or higher"
    explain: |
      Thousands of work-items run at once, so a GPU gives each a small stack. Without optimisation
      every temporary has its own slot, which can take a large kernel over the limit.
    evidence: fix-tried
    match:
      - text: "stack frame size ("
        pattern: 'error: .*stack frame size \((?<size>\d+)\) exceeds limit \((?<limit>\d+)\) in (?:function )?''(?<kernel>[^'']+?)(?:_with_offset)?'''
        near: ['amdgcn-link|llvm-foreach|clang-linker-wrapper|limit \(\d+\) in (?:function )?''_ZTS']
        within: 10
      - text: "total scratch space exceeds HW supported limit"
        pattern: '[Ee]rror'

  - code: device-function-undefined
    summary: "device code calls {demangle:symbol|a function}, which has no device definition in this link"
    cause: >-
      {unless:looked-up}It is declared SYCL_EXTERNAL, but its definition lacks SYCL_EXTERNAL, was
      compiled without -fsycl or for other targets, lies in a shared library, or is not in the link.
    fix:
      - "link the object or a static library in place of the shared library {in-library}, whose device code a kernel cannot call"
      - "mark the definition in {host-only} SYCL_EXTERNAL, and compile it with -fsycl and this link's targets"
      - "compile {for-other-targets} for this link's targets too"
      - "name {passed-over} on the command line itself; see sycl-cc --explain lost-kernels-unseen"
      - "{if:nowhere}link the object that defines it, with the definition marked SYCL_EXTERNAL"
      - "{unless:looked-up}mark the definition SYCL_EXTERNAL too, compile it with the same SYCL flags, and link its object or static library"
      - "move the definition into a header as an inline function"
    explain: |
      Device code is linked separately from host code, so a host definition does not help, and by
      default neither does one in a shared library. -fno-sycl-rdc turns device linking between files
      off altogether.

      If the symbol belongs to the C or C++ library, the kernel calls something that the target does
      not have, such as malloc or a stream operator.
    rank: 30
    hides: [device-function-unresolved]
    evidence: fix-tried
    match:
      - text: "Unresolved extern function"
        pattern: 'function ''(?!\w*__spirv_|\w*__clc_|__nv_|__(?:mul|div)[sdxt]c3|__\w+_finite''|(?:a?(?:sin|cos|tan)h?|atan2|exp(?:2|10|m1)?|log(?:2|10|1p)?|pow|sqrt|cbrt|fmod|hypot|erfc?|[lt]gamma|ldexp|frexp|sincos)[fl]?'')(?<symbol>[^'']+)'''
        seen: [sycl, SYCL, icpx, dpcpp, llvm-foreach]
      - text: "lld: error: undefined "
        pattern: '(?<![.\w])lld: error: undefined (?:hidden |protected )?symbol: (?!.*__spirv_|.*__clc_|__oc[mk]l_|__(?:mul|div)[sdxt]c3|__\w+_finite\b|(?:a?(?:sin|cos|tan)h?|atan2|exp(?:2|10|m1)?|log(?:2|10|1p)?|pow|sqrt|cbrt|fmod|hypot|erfc?|[lt]gamma|ldexp|frexp|sincos)[fl]?$)(?<symbol>.+)'
        near: ['amdgcn-link command|llvm-foreach|typeinfo name for']
        seen: [sycl, SYCL, icpx, dpcpp, llvm-foreach]
        within: 20
      - text: "JIT session error: Symbols not found"
        pattern: 'found: \[ (?<symbol>[^\s,]+)'
        near: ['CompilerException|CL_BUILD_PROGRAM_FAILURE|device program']
      - text: "ZE_RESULT_ERROR_INVALID_MODULE_UNLINKED"
      - text: "Unresolved Symbol <"
        pattern: 'Symbol <(?<symbol>[^>]+)>'
      - text: "unresolved external symbol"
        pattern: 'unresolved external symbol (?<symbol>\S+) at offset \d+ in instructions segment'
      - text: "backend compiler failed build"
        near: ['undefined reference to `(?<symbol>[^''\n]+)''']

  - code: device-function-unresolved
    summary: "device code calls {demangle:symbol|a function}, which has no device definition; the kernel will fail when launched"
    cause: "For Intel targets the link only warns about this, and leaves the call unresolved."
    fix:
      - "mark the definition SYCL_EXTERNAL, compile it with the same SYCL flags, and link its object or static library"
    explain: |
      This is device-function-undefined seen early. It is harmless only if the kernel is never
      launched, or if another device image supplies the function at run time. The same warning for
      C functions such as vprintf, which the GPU driver provides, is normal and is not reported.
    severity: warning
    evidence: fix-tried
    match:
      - text: "This may result in runtime errors"
        pattern: 'Undefined function (?!\w*__spirv_|\w*__clc_|\w*__devicelib_|\w*__esimd_|\w*__builtin_)(?<symbol>_Z\w+) found in'

  - code: device-symbol-duplicate
    summary: "{demangle:symbol|a function} is defined in the device code of two objects"
    cause: "A SYCL_EXTERNAL function follows the one-definition rule like any other, and the device link sees it first."
    fix:
      - "make it inline if it is defined in a header"
      - "link each object once, and do not compile the same source into two linked libraries"
    explain: |
      This is the device side's "multiple definition" error. If the symbol starts with _ZTS it is a
      kernel, and two files use the same kernel name.
    evidence: fix-tried
    match:
      - text: "symbol multiply defined"
        pattern: 'globals named ''(?<symbol>[^'']+)'''
        near: ['sycl-link command|''llvm-link'' failed|llvm-link command']
        seen: [sycl, SYCL, icpx, dpcpp]

  - code: gpu-builtin-not-implemented
    summary: "this compiler does not implement {demangle:symbol|a SYCL built-in} for NVIDIA or AMD GPUs"
    cause: "SYCL built-ins come from the compiler's libspirv, which lacks this operation or this operand type on the target."
    fix:
      - "use a newer DPC++, and make sure that -fno-sycl-libspirv is not set"
      - "avoid the operation on this target, or use it with a 32-bit type"
    explain: |
      The symbol is the SPIR-V name of the operation: __spirv_ocl_NAME is sycl::NAME,
      __spirv_GroupNAME is a group algorithm, and __spirv_AtomicNAME is an atomic_ref operation.
      The argument types show which overload is missing. Names with INTEL in them are extensions for
      Intel devices. Code for one vendor can be set apart with the macros __NVPTX__, __AMDGCN__ and
      __SPIR__.
    evidence: fix-tried
    hides: [device-function-unresolved]
    match:
      - text: "Unresolved extern function"
        pattern: 'function ''(?<symbol>\w*__(?:spirv|clc)_[^'']*)'''
      - text: "Undefined reference to '"
        pattern: 'nvlink .* to ''(?<symbol>\w*__(?:spirv|clc)_[^'']*)'''
      - text: "lld: error: undefined "
        pattern: 'symbol: (?<symbol>(?:[\w ]+ |_Z\d+)?__(?:spirv|clc)_.*)'

  - code: nvptx-fast-math
    summary: "fast-math turned a math call into {symbol|a glibc function}, which GPUs do not have"
    cause: "Under -ffast-math, glibc before 2.31 redirects its math functions to __*_finite variants."
    fix:
      - "call the sycl:: math function (sycl::sqrt) in kernels"
      - "drop -ffast-math or -Ofast, or add -fno-finite-math-only after it"
    explain: |
      The redirection is made by the host's math.h, which the device compile reads too. The device
      libraries of NVIDIA and AMD define only the ordinary names. The sycl:: functions do not go
      through that header.
    evidence: reported
    match:
      - text: "Unresolved extern function"
        pattern: 'function ''(?<symbol>__\w+_finite)'''
      - text: "lld: error: undefined "
        pattern: 'symbol: (?<symbol>__\w+_finite)\b'
        near: ['amdgcn-link command|llvm-foreach']
        within: 20

  - code: nvptx-complex-math
    summary: "complex arithmetic in a kernel needs {symbol|a runtime function}, which this GPU target lacks"
    cause: "Multiplying or dividing std::complex values calls a helper that handles infinities and NaN."
    fix:
      - "compile with -fcx-limited-range, which uses the plain formulas (less safe against overflow)"
      - "use sycl::ext::oneapi::experimental::complex, or write out the real and imaginary parts"
    explain: |
      __mulsc3, __muldc3, __divsc3 and __divdc3 belong to the compiler's host runtime. Intel targets
      have device versions. With icpx 2025.3, NVIDIA has the multiplication but not the division,
      and AMD has neither. Fast-math modes do not call them, so the error may appear only with
      -fp-model=precise or with open-source DPC++.
    evidence: fix-tried
    match:
      - text: "Unresolved extern function"
        pattern: 'function ''(?<symbol>__(?:mul|div)[sdxt]c3)'''
      - text: "lld: error: undefined "
        pattern: 'symbol: (?<symbol>__(?:mul|div)[sdxt]c3)'
        near: ['amdgcn-link command|llvm-foreach|typeinfo name for']
        within: 20

  - code: nvptx-libm-call
    narrow: true
    summary: "a kernel calls {symbol|a math function} from the C library, which this GPU target lacks"
    cause: >-
      The call became an LLVM operation that NVIDIA and AMD cannot do in hardware, and there is no
      libm to fall back on. Fast-math options and __builtin_ forms lead to this.
    fix:
      - "call the sycl:: math function in kernels"
      - "drop -ffast-math, or compile with -fmath-errno (icpx: -fp-model=precise)"
    explain: |
      sycl::exp, sycl::pow and the rest map to each vendor's device library on every target. The
      std:: and C forms work only as long as the compiler leaves them as calls that its device
      library can satisfy. Newer compilers cover more of them.
    evidence: fix-tried
    match:
      - text: "Undefined external symbol"
        pattern: 'error in backend: Undefined external symbol "(?<symbol>(?:a?(?:sin|cos|tan)h?|atan2|exp(?:2|10|m1)?|log(?:2|10|1p)?|pow|sqrt|cbrt|fmod|fma|hypot|erfc?|[lt]gamma|ldexp|frexp|sincos)[fl]?)"'
      - text: "no libcall available for"
        pattern: 'available for f?(?<symbol>\w+)'
        seen: [sycl, SYCL, icpx, dpcpp, llvm-foreach, _ZTS]
      - text: "Cannot select: "
        pattern: 'f(?:16|32|64) = f(?<symbol>pow|exp(?:2|10)?|log(?:2|10)?|sin|cos|tan)\b'
        seen: [sycl, SYCL, icpx, dpcpp, llvm-foreach, _ZTS]
      - text: "Unresolved extern function"
        pattern: 'function ''(?<symbol>(?:a?(?:sin|cos|tan)h?|atan2|exp(?:2|10|m1)?|log(?:2|10|1p)?|pow|sqrt|cbrt|fmod|hypot|erfc?|[lt]gamma|ldexp|frexp|sincos)[fl]?)'''
      - text: "lld: error: undefined "
        pattern: '(?<![.\w])lld: error: undefined (?:hidden )?symbol: (?<symbol>(?:a?(?:sin|cos|tan)h?|atan2|exp(?:2|10|m1)?|log(?:2|10|1p)?|pow|sqrt|cbrt|fmod|hypot|erfc?|[lt]gamma|ldexp|frexp|sincos)[fl]?)$'
        near: ['amdgcn-link command|llvm-foreach']
        within: 20

  - code: nvptx-arch-too-low
    summary: "a kernel uses {feature|an instruction}, which needs {needs|a newer NVIDIA architecture}"
    cause: "When no GPU is named the compiler builds for a very old one, sm_50 in most releases."
    fix:
      - "name your GPU: SYCL_CC_PROFILE={needs|sm_80}, or -fsycl-targets=nvidia_gpu_{needs|sm_80} on compile and link"
    explain: |
      Atomic addition of doubles needs sm_60; acquire and release atomics and tensor cores need
      sm_70; bfloat16 and asynchronous copies need sm_80. Code built for one sm also runs on later
      GPUs.

      --offload-arch and --cuda-gpu-arch count only after -Xsycl-target-backend. By themselves they
      are ignored, and the default is used.
    evidence: fix-tried
    match:
      - text: "Cannot select: "
        pattern: '= (?<feature>AtomicLoadF(?:Add|Sub)|AtomicFence)\b'
      - text: "Cannot select: intrinsic %llvm.nvvm."
        pattern: '%(?<feature>llvm\.nvvm\.(?!implicit\.offset)[\w.]+)'
      - text: "requires .target sm_"
        pattern: '(?<feature>''[^'']+'')[^'']* requires \.target (?<needs>sm_\d+)'
        seen: [sycl, SYCL, icpx, dpcpp, llvm-foreach]
      - text: "needs target feature"
        pattern: '(?<feature>''[^'']+'') needs target feature \(?(?<needs>sm_\d+)'
        seen: [sycl, SYCL, icpx, dpcpp, __nvvm_]

  - code: spirv-unsupported-intrinsic
    narrow: true
    summary: "device code contains {symbol|an LLVM operation}, which cannot be translated to SPIR-V"
    cause: "It comes from a compiler built-in in the source, or the optimiser made it from a loop or an expression."
    fix:
      - "replace the matching __builtin_ call with a sycl:: function, or keep it out of device code"
      - "use a newer compiler; until then, compile this file with -O1 or -fno-sycl-early-optimizations"
    explain: |
      Device code for Intel targets passes through SPIR-V, which has fewer operations than LLVM.
      The name says what to look for: llvm.ctpop is a population count (sycl::popcount), and
      llvm.readcyclecounter is __builtin_readcyclecounter. If the source has nothing like it, the
      optimiser is at fault and the compiler's maintainers will want a report.
    evidence: fix-tried
    match:
      - text: "Unexpected llvm intrinsic"
        near: ['(?s)Unexpected llvm intrinsic.*?(?<symbol>llvm\.[\w.]+)|\z']
        within: 2
      - text: "InvalidBitWidth: Invalid bit width in input"
      - text: "RequiresExtension: Feature requires the following SPIR-V extension"

  - code: spirv-too-new
    narrow: true
    summary: "the GPU driver or ocloc is too old for this compiler's SPIR-V ({feature|version})"
    cause: "The compiler uses a SPIR-V version or extension that was added after this Intel Graphics Compiler was released."
    fix:
      - "update the GPU driver, ocloc and IGC together: {install:ocloc}"
      - "{if:debug}add -Xsycl-target-frontend -g0, which leaves debug information out of the device code only"
      - "build with a compiler of the driver's age"
    explain: |
      The message may blame a --spirv-ext option, but that is internal to the driver and not on your
      command line. With spir64 the failure comes at the first launch, on whichever machine has the
      old driver. An ahead-of-time build with a current ocloc does not use the driver's compiler.
    hides: [igc-crash]
    evidence: reported
    match:
      - text: "Invalid SPIR-V module: "
        pattern: 'uses (?:unknown )?extension ''(?<feature>\w+)''|unsupported SPIR-V version'
      - text: "InvalidBuiltinSetName"
        pattern: 'Actual is (?<feature>[\w.]*(?<debug>DebugInfo)[\w.]*)'

  - code: image-cut-short
    summary: a device image was not written whole
    cause: Some backend tools do not notice a failed write, and the program would lack its kernels.
    fix: ["free space in the temporary folder, or set TMPDIR to a larger one"]
    explain: |
      On a full disk or quota, llvm-spirv, ocloc and opencl-aot can leave part of an image and still
      exit with 0. sycl-cc checks the structure of each image, in the temporary folder and in the
      linked file, and keeps a broken one out of the cache.
    evidence: fix-tried
    rank: 90
    match:
      - text: "but the image that it wrote is cut short"
