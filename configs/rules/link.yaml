# The host link of a SYCL program.
rules:
  - code: fsycl-missing-at-link
    summary: "the link lacks the SYCL runtime, which defines {demangle:symbol|the missing symbols}"
    cause: "SYCL objects, perhaps inside a static library, are being linked by a command without -fsycl."
    fix:
      - "link with sycl-c++, or add -fsycl and the compile's -fsycl-targets to the link (CMake: target_link_options)"
    explain: |
      Do not just add -lsycl. That resolves the symbols but skips the device link, and the program
      then fails with "No kernel named". Every program that links a static library with kernels
      needs -fsycl, so in CMake make the option PUBLIC on the library.

      If the link already has -fsycl, see sycl-version-mismatch.
    not-with: [-fsycl]
    decide: "make VERBOSE=1 or ninja -v shows whether the link has -fsycl"
    evidence: fix-tried
    match:
      - text: "undefined reference to"
        pattern: 'reference to (?:symbol )?\W{1,3}(?<symbol>(?:sycl::_V1|cl::sycl)::[\w:~]+(?=[(\[])|_ZNK?(?:4sycl3_V1|2cl4sycl)\w+|__sycl_(?:un)?register_lib|(?:typeinfo|vtable) for (?:sycl::_V1|cl::sycl)::\w+)'
      - text: "undefined symbol: "
        pattern: 'error: undefined symbol: (?<symbol>(?:sycl::_V1|cl::sycl)::[\w:~]+(?=[(\[])|__sycl_(?:un)?register_lib|(?:typeinfo|vtable) for (?:sycl::_V1|cl::sycl)::\w+)'
      - text: "dependent library specifier"
        pattern: 'specifier: (?:lib)?sycl'
      - text: "DSO missing from command line"
        pattern: 'libsycl\.so'

  - code: sycl-version-mismatch
    summary: "parts of this program were built with different releases of DPC++"
    cause: "Objects, libraries and libsycl must come from one release; neither device code nor the runtime's ABI is stable across them."
    fix:
      - "rebuild everything in a fresh folder with one compiler, and use the oneMKL and oneDNN of that release"
      - "take other oneAPI or conda installs out of PATH, LIBRARY_PATH and LD_LIBRARY_PATH"
    explain: |
      The library's version changes with major releases: libsycl.so.5 is oneAPI 2022, .6 is 2023, .7
      is 2024 and .8 is 2025. Within one version, a program built with a newer compiler can still
      need symbols that an older libsycl lacks. Python packages such as PyTorch bring their own
      libsycl, and an extension must be built to match it. This shows what a file needs:

        sycl-cc --inspect FILE
    rank: 40
    decide: "sycl-cc --inspect FILE, on each object and library, shows the libsycl that it needs"
    evidence: fix-tried
    match:
      - text: "(Producer: '"
        pattern: 'Producer: ''[^'']*'' Reader: '
        seen: [sycl, SYCL, DPCPP, icpx, dpcpp, llvm-foreach]
      - text: "undefined reference to"
        pattern: 'reference to \W{1,3}(?:sycl::_V1|cl::sycl)::[\w:~]+[(\[]'
        unless: ['DSO missing|reference to \W{1,3}(?:sycl::_V1::|cl::sycl::)(?:\w+_selector_v|queue::queue)\(']
        within: 50
      - text: "undefined symbol: _ZN"
        pattern: '(?:symbol lookup error|ImportError|OSError).*undefined symbol: _ZNK?(?:4sycl3_V1|2cl4sycl)'
      - text: "libsycl.so"
        pattern: 'libsycl\.so[.\d]*: (?:undefined (?:symbol:|reference to) \W{0,3}ur[A-Z]|version \W{1,3}LIBUR)|version \W{1,3}LIBUR_LOADER\S* not found'

  - code: cxx11-abi-mismatch
    summary: "the program uses the old std::string ABI, and libsycl the new one"
    cause: "It was compiled with -D_GLIBCXX_USE_CXX11_ABI=0, or against a GCC that has only the old ABI, such as devtoolset on CentOS 7."
    fix:
      - "remove -D_GLIBCXX_USE_CXX11_ABI=0, or choose a newer GCC with --gcc-toolchain=PREFIX"
      - "if the old ABI is required, use oneAPI 2025.0 or later, whose libsycl works with both"
    explain: |
      Only functions that take or return a string are missing, and the linker prints their type as
      std::string where the new ABI has std::__cxx11::basic_string. Older PyTorch builds add the
      macro to the flags of every extension.
    rank: 60
    hides: [fsycl-missing-at-link, sycl-version-mismatch]
    evidence: fix-tried
    match:
      - text: "undefined reference to"
        pattern: 'reference to \W{1,3}(?:sycl::_V1|cl::sycl)::[\w:~]+\(.*std::string\b(?!_view)'
      - text: "undefined symbol: "
        pattern: 'symbol: (?:sycl::_V1|cl::sycl)::[\w:~]+\(.*std::string\b(?!_view)'

  - code: libcxx-with-libsycl
    summary: "the program uses libc++, and libsycl was built with libstdc++"
    cause: "The SYCL runtime's interface passes standard types, whose names and layouts differ between the two libraries."
    fix:
      - "remove -stdlib=libc++ from every compile and link"
      - "build DPC++ from source against libc++"
    explain: |
      The missing symbols have std::__1:: among their arguments, which is libc++'s namespace. All
      released builds of DPC++ for Linux use GCC's libstdc++.
    rank: 60
    hides: [fsycl-missing-at-link, sycl-version-mismatch]
    evidence: fix-tried
    match:
      - text: "undefined reference to"
        pattern: 'reference to \W{1,3}(?:sycl::_V1|cl::sycl)::[\w:~]+\(.*std::__1::'
      - text: "undefined symbol: "
        pattern: 'symbol: (?:sycl::_V1|cl::sycl)::[\w:~]+\(.*std::__1::'

  - code: libstdcxx-too-old
    summary: "the libstdc++ in use is older than {requester|the SYCL runtime} needs ({version|GLIBCXX})"
    cause: "An old system GCC, or a conda environment's own copy of libstdc++, comes first on the search path."
    fix:
      - "replace {library} by a newer one, or take its folder off the search path"
      - "load a newer GCC, put its lib64 first in LD_LIBRARY_PATH, and build with --gcc-toolchain=PREFIX"
      - "in a conda environment, update the package libstdcxx-ng"
    explain: |
      libsycl and its adapters need at least the libstdc++ that they were built with. To see which
      copy a program gets:

        ldd PROGRAM | grep libstdc++
    hides: [runtime-plugin-not-loaded, no-device-available]
    evidence: reported
    match:
      - text: "not found (required by"
        if: {version: '^(?:GLIBCXX|CXXABI)_', requester: 'lib(?:sycl|ur_|pi_|ze_|OpenCL|igc|igd|intelocl|mkl|dnnl|tbb)|_xpu|intel'}
      - text: "not found (required by"
        seen: [sycl, SYCL, libur_, libze_, oneapi]
        if: {version: '^(?:GLIBCXX|CXXABI)_'}
      - text: "GLIBCXX_3.4"
        pattern: 'libsycl\.so[.\d]*: undefined reference to .*@(?<version>GLIBCXX_3\.4[.\d]*)'

  - code: intel-runtime-missing-at-link
    summary: "objects from icpx need Intel's runtime libraries for {symbol|some symbols}"
    cause: "icpx calls its own math and memory routines, and adds their libraries only when it does the link."
    fix:
      - "link with sycl-c++ or icpx"
      - "add -L for the compiler's lib folder and -lsvml -limf -lintlc to the link"
    explain: |
      This appears when g++, gfortran or an MPI wrapper links a static library that icpx compiled.
      If that library has kernels, the link needs the SYCL driver anyway; see
      linked-without-sycl-driver.
    evidence: fix-tried
    match:
      - text: "_intel_fast_mem"
        pattern: 'undefined (?:reference to \W{1,3}|symbol: )(?<symbol>_intel_fast_mem\w+)'
      - text: "__svml_"
        pattern: 'undefined (?:reference to \W{1,3}|symbol: )(?<symbol>__svml_\w+)'

  - code: linked-by-c-driver
    summary: "C++ objects are linked by icx, which leaves out the C++ library"
    fix: ["set the C++ compiler to sycl-c++ or icpx, not to icx"]
    explain: On Linux icx is the C compiler. It compiles .cpp files too, but does not link libstdc++.
    evidence: reported
    match:
      - text: "undefined reference to"
        pattern: '/icx-\w+/\S+\.o: undefined reference to symbol \W+\w+@+(?:GLIBCXX|CXXABI)'

  - code: device-code-too-large
    summary: "the program has probably outgrown 2 GB because of its device images"
    cause: "The images lie between the host's code and data, which must stay within 2 GB of each other."
    fix:
      - "link with -flink-huge-device-code (-fsycl-link-huge-device-code before 2024)"
      - "shrink the images: fewer AOT devices, no -g for device code, or --offload-compress"
    explain: |
      Each AOT device adds a full copy of every kernel, and debug information multiplies that.
      -flink-huge-device-code moves the images to the end of the file, out of the way.

      Static arrays of more than 2 GB give the same linker message and have nothing to do with SYCL;
      they need -mcmodel=medium. The sizes of the objects tell the two apart.
    evidence: reported
    match:
      - text: "relocation truncated to fit"
        pattern: 'R_X86_64_(?:REX_)?GOTPCREL|R_X86_64_P(?:C|LT)32 against (?!.*(?:\.l?bss|COMMON))|sycl_offloading|OFFLOAD_BUNDLE|\.tgtimg'
        unless: ['R_X86_64_32S? against \W{1,3}\.bss|COMMON section']
        seen: [sycl, SYCL, icpx, dpcpp]
      - text: "failed to convert GOTPCREL relocation"
        seen: [-fsycl, SYCL, dpcpp]
      - text: "PC-relative offset overflow in"
        seen: [sycl, SYCL, dpcpp]
      - text: " out of range: "
        pattern: 'relocation R_X86_64_(?:(?:REX_)?GOTPCRELX?|PC32) out of range(?!.*\.bss)'
        seen: [sycl, SYCL, dpcpp]

  - code: binutils-too-old
    summary: "the linker is too old to read the compressed debug section {section|of an object}"
    cause: "The compiler wrote its debug information in a compressed form that this binutils does not know."
    fix:
      - "put binutils 2.32 or later (2.40 for zstd) first on PATH; on a cluster, load its module"
      - "link with -fuse-ld=lld, which uses the compiler's own linker"
      - "recompile without -g, or with -gz=none"
    explain: |
      The linker goes on to say "file format not recognized" about the object or archive, but the
      file is sound. DPC++ uses the system's ld, which on long-lived distributions is many years
      older than the compiler. Check with:

        ld --version
    evidence: fix-tried
    match:
      - text: "unable to initialize decompress status for section"
        pattern: 'for section (?<section>\.z?debug\w*)'
      - text: "unsupported compression type"
        pattern: '\((?<section>\.debug\w*)\)'
        seen: [sycl, SYCL, icpx, dpcpp]
