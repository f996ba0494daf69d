# The wrong compiler for a flag, and flags that do not go with -fsycl.
rules:
  - code: not-a-sycl-compiler
    summary: "{option|-fsycl} went to a compiler that has no SYCL support"
    cause: >-
      GCC and stock Clang cannot build SYCL. CC=sycl-cc alone is not enough: it leaves CMake's C++
      compiler at g++.
    fix:
      - "set CXX=sycl-c++ (or icpx) and configure in a fresh build folder, since CMake remembers the compiler"
      - "under an MPI wrapper, set OMPI_CXX, MPICH_CXX or I_MPI_CXX to sycl-c++"
      - "with no SYCL compiler yet: {install:compiler}"
    explain: |
      Only Intel's icpx and the clang++ of the open-source DPC++ project (intel/llvm) take these
      flags. The clang++ of a distribution is a different program with the same name, and may come
      first on PATH.

      CMake reads CC and CXX only the first time it configures a folder:

        CC=sycl-cc CXX=sycl-c++ cmake --fresh -B build

      If the failing command shows mpicxx, the wrapper chose the compiler. If it compiles a C or
      Fortran file, -fsycl was added for all languages; restrict it with the generator expression
      COMPILE_LANGUAGE:CXX.
    evidence: fix-tried
    match:
      - text: "unrecognized command"
        pattern: 'unrecognized command[- ]line option \W{1,3}?(?<option>-fsycl[\w=,.-]*)'
      - text: "unknown argument"
        pattern: 'error: unknown argument:? ''(?<option>-fsycl|-fsycl-targets=[^'']*|-fsycl-unnamed-lambda|-fsycl-device-code-split[^'']*|-Xsycl-target-backend[^'']*)'''
      - text: "option '-fsycl'"
        pattern: '(?:[Uu]nknown|unsupported) option ''-fsycl'
      - text: "Unknown switch: -fsycl"

  - code: analyser-lacks-sycl
    summary: "{option|a SYCL option} went to a clang-tidy or clangd that is not DPC++'s"
    cause: "The option is in order, but an ordinary build of these tools knows few of DPC++'s."
    fix:
      - "give the tool a database from 'sycl-cc --compile-commands compile_commands.json'"
      - "use the clang-tidy or clangd that comes with the compiler, in its bin/compiler folder"
    explain: sycl-cc-recipes(7) shows how to set up an editor.
    hides: [not-a-sycl-compiler, sycl-option-unknown, icpx-only-flag]
    evidence: reproduced
    match:
      - text: "nknown argument"
        pattern: 'argument:? ''(?<option>-(?:f(?:no-)?sycl|Xs|Xsycl|fp-model|q)[^'']*)'''
        if: {tool: analyser}

  - code: icpx-flag-for-gcc
    summary: "{option|a flag of icpx} went to GCC"
    cause: "The project adds icpx's flags, but the build was configured with the default compiler."
    fix:
      - "set CXX=sycl-c++ and CC=sycl-cc (or icpx and icx), and configure in a fresh build folder"
    explain: CMake reads CC and CXX only the first time that it configures a folder.
    rank: 45
    evidence: reproduced
    match:
      - text: "unrecognized command"
        pattern: 'option \W{1,3}?(?<option>-(?:fp-model|fiopenmp|q(?:no-)?(?:openmp|opt-|mkl|tbb)|Xs\b|Xsycl-|f(?:no-)?honor-|fno-sycl|fintelfpga|-offload-compress)[\w=,.-]*)'
        unless: ['option \W{1,3}?-fsycl']

  - code: icpx-only-flag
    summary: "'{option|the flag}' is a flag of Intel's icpx, which this compiler does not have"
    cause: "Open-source DPC++ is Clang with SYCL; it lacks the options that icpx inherited from Intel's older compilers."
    fix:
      - "pass it only when CMAKE_CXX_COMPILER_ID is IntelLLVM, or use its Clang form (listed by --explain)"
      - "build with icpx: SYCL_CC_COMPILER=icpx"
    explain: |
      The nearest Clang options are:

        -fp-model=X             -ffp-model=X
        -fhonor-nan-compares    -fhonor-nans, after -ffast-math
        -qopenmp, -fiopenmp     -fopenmp
        -qopenmp-simd           -fopenmp-simd
        -xHost                  -march=native
        -xCORE-AVX2             -march=haswell
        -ipo                    -flto
        -qtbb                   -ltbb
        -qopt-report            -Rpass=.*
        -qmkl                   the oneMKL libraries by name, or MKL::MKL_SYCL in CMake

      -static-intel, -no-ftz and -fimf-* have no counterpart and can be dropped. sycl-cc translates
      those with a true equivalent unless SYCL_CC_REPAIR=off.
    evidence: fix-tried
    match:
      - text: "error: unknown argument"
        pattern: 'argument:? ''(?<option>-(?:f(?:no-)?honor-nan-compares|fp-model|fp-speculation|fiopenmp|fimf-|q(?:no-)?(?:openmp|opt-|mkl|tbb|ipp|daal|actypes)|ipo\b|(?:static|shared)-intel|(?:no-)?ftz\b|(?:no-)?prec-(?:div|sqrt)|diag-(?:dis|en)able)[^'']*)'''
      - text: "language not recognized: '"
        pattern: 'recognized: ''(?:[Hh]ost|HOST|CORE-AVX\w+|COMMON-AVX512|AVX|SSE4\.[12]|SAPPHIRERAPIDS)'''

  - code: sycl-option-unknown
    summary: "this compiler does not know the SYCL option '{option|that was given}'"
    cause: "The option is misspelt, or belongs to another release of DPC++."
    fix:
      - "look it up with 'icpx --help | grep sycl', then correct or remove it"
      - "use the compiler release that the project asks for"
    explain: |
      SYCL options come and go between releases. For example --offload-compress arrived in 2025.0,
      and -fsycl-link-huge-device-code became -flink-huge-device-code. If -fsycl-targets is refused
      as well, the compiler is not DPC++ at all; see not-a-sycl-compiler.
    evidence: fix-tried
    match:
      - text: "error: unknown argument"
        pattern: 'argument:? ''(?<option>-(?:f(?:no-)?sycl-[\w-]+|flink-huge-device-code|-offload-compress|ftarget-register-alloc-mode)[^'']*)'''
        unless: ['unknown argument:? ''(?:-fsycl''|-fsycl-targets=|-fsycl-unnamed-lambda''|-fsycl-device-code-split|-Xsycl-target-backend)']
      - text: "unsupported option '--offload-compress"
        pattern: 'option ''(?<option>[^'']+)'''

  - code: sycl-option-without-fsycl
    summary: "{option|a SYCL option} was given without -fsycl"
    cause: "The other SYCL options do not switch SYCL on."
    fix:
      - "add -fsycl to this command, and remove any -fno-sycl after it"
      - "keep {option|the option} off commands that are not meant for SYCL, such as those for C files"
    explain: |
      This usually comes from a build that sets -fsycl-targets for everything and -fsycl only for
      some files. Keep the two together, on the compile and on the link.
    evidence: fix-tried
    match:
      - text: "must be used in conjunction with"
        pattern: '(?<option>-[\w=-]+)''? must be used in conjunction with ''?-fsycl'

  - code: fsycl-on-c-source
    summary: "-fsycl was applied to a C or assembler file"
    cause: "SYCL is C++. With -fsycl the compiler refuses C options, or reads the C file as C++."
    fix:
      - "keep -fsycl out of CFLAGS; in CMake, write $<$<COMPILE_LANGUAGE:CXX>:-fsycl>"
      - "use CC=sycl-cc without -fsycl, which compiles C as C and still links SYCL objects"
    explain: |
      Given -fsycl, icx compiles a .c file as C++17 with only a warning. Valid C then fails on
      C++ keywords and on conversions from void *, and what does compile gets mangled names that C
      callers cannot link to. -x c and -std=c11 are errors, and an assembler file fails in
      clang-offload-bundler.
    evidence: fix-tried
    match:
      - text: "must not be used in conjunction with"
        pattern: '-x ?c[\w-]*''? must not be used in conjunction with ''?-fsycl'
      - text: "not allowed with '-fsycl'"
        pattern: '''-std=(?:c|gnu|iso9899:)\d'
      - text: "treating 'c' input as 'c++' when -fsycl"
        near: ['\.[ch]:\d+:\d+: (?:fatal )?error: (?:cannot initialize|assigning to|no matching function|expected|invalid (?:use|conv|param)|ISO C\+\+|non-constant|constant expression|redefinition|conflicting|C\+\+ requires|variable.sized|cannot (?:jump|increment|combine)|expression of type)|\[-Werror,-Wexpected-file-type']
        within: 10
      - text: "expecting exactly one host target"

  - code: flag-conflicts-with-fsycl
    summary: "{option|a flag} cannot be used together with -fsycl"
    cause: "SYCL programs need libsycl, which is a shared library built on the shared libstdc++."
    fix:
      - "remove {option|the flag} from commands that build SYCL code"
      - "if this command has no SYCL code, drop -fsycl; with sycl-cc, add -fno-sycl"
    explain: |
      -static, -static-libstdc++ and -ffreestanding all conflict with the SYCL runtime. To ship a
      program without the compiler, copy libsycl and its adapter libraries beside it.

      sycl-cc adds -fsycl for a source that uses or tests SYCL, in any of its headers too.
    evidence: fix-tried
    match:
      - text: "not allowed with '-fsycl'"
        pattern: 'invalid argument ''(?!-std=)(?<option>[^'']+)'''
      - text: "attempted static link of dynamic object"
        pattern: 'libsycl'

  - code: host-only-flag
    summary: "{option|a flag} applies only to host code, and the device pass refuses it"
    cause: "Each flag also goes to the device compile, whose warning about this one -Werror makes fatal."
    fix:
      - "give it to the host alone: -Xarch_host {option|FLAG}"
      - "add -Wno-error=option-ignored"
    explain: |
      Coverage, profiling, most sanitizers and hardening flags such as -fcf-protection have no
      meaning on a GPU. Distributions add some of them to every build. The host code still gets
      them, so the warning by itself is harmless.
    evidence: fix-tried
    match:
      - text: "not currently supported for target"
        pattern: 'error: ignoring ''(?<option>[^'']+)'' option as it is not currently supported for target ''(?:spir|nvptx|amdgcn|native_cpu)'
      - text: "for target 'spir"
        pattern: 'error: unsupported option ''(?<option>[^'']+)'''
      - text: "cannot be specified on this target"
        pattern: 'option ''(?<option>cf-protection[^'']*)'''
        seen: [-fsycl, icpx, dpcpp]

  - code: pch-with-fsycl
    summary: "a precompiled header was used together with -fsycl"
    cause: "A SYCL file is compiled once for the host and once for each target, and one precompiled header cannot serve them all."
    fix:
      - "turn precompiled headers off for SYCL code (CMake: -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON)"
      - "keep SYCL's headers out of the precompiled one, and leave -fsycl to sycl-cc"
    explain: |
      Creating the header under -fsycl fails in clang-offload-bundler. A header created without
      -fsycl is refused by the device pass, with a complaint about the first setting that differs.
      In CMake, the source property SKIP_PRECOMPILE_HEADERS exempts single files.
    evidence: fix-tried
    match:
      - text: "invalid file type specified"
        pattern: '''pch\w*'': invalid file type'
      - text: "128 bit float support was enabled in"
      - text: "is currently "
        pattern: 'error: (?:SYCL|Generate code for SYCL)[^\n]* in (?:PCH|AST|precompiled) file'
      - text: "was compiled for the target"
        pattern: '(?:PCH|AST|precompiled) file.* compiled for target ''(?:spir|nvptx|amdgcn)'
      - text: "Precompiled header generation is not supported with '-fsycl'"

  - code: dpcpp-deprecated
    summary: "the compiler name 'dpcpp' is deprecated"
    cause: "It is only icpx with -fsycl, and Intel has announced its removal."
    fix:
      - "use CXX=sycl-c++, or icpx with -fsycl on every compile and link"
    explain: |
      The warning does no harm to the build itself, but it is fatal under -Werror and can make a
      configure script misjudge which flags the compiler accepts. dpcpp implied -fsycl and icpx
      does not, so add the flag when you change the name.
    severity: warning
    evidence: fix-tried
    match:
      - text: "use of 'dpcpp' is deprecated"
