# Headers, language versions and the state of the build machine.
rules:
  - code: sycl-header-not-found
    summary: "{header|the SYCL header} was not found"
    cause: "{unless:live}The compiler adds the SYCL include folder only under -fsycl, and only DPC++ has one."
    fix:
      - "{unless:live}compile this file with sycl-c++, or with icpx -fsycl"
      - "{unless:live}if it already has -fsycl, the compiler is too old or incomplete: {install:compiler}"
      - "{if:live}the compiler is too old or incomplete, so use another: {install:compiler}"
    explain: |
      Every file that includes a SYCL header needs -fsycl, also when it has no kernels and includes
      the header only through oneMKL or oneDPL. Adding the folder with -I makes the error go away,
      but kernels in that file are then not compiled for any device.

      Releases before 2023 may have only CL/sycl.hpp. If an editor shows this error and the build does
      not, give clangd the option --query-driver with the compiler's path.
    evidence: fix-tried
    match:
      - text: "sycl.hpp' file not found"
        pattern: '''/?(?<header>(?:sycl/|CL/|SYCL/)?sycl\.hpp)'' file'
      - text: "sycl.hpp: No such file"
        pattern: 'error: (?<header>(?:sycl/|CL/|SYCL/)?sycl\.hpp)'
      - text: "' file not found"
        pattern: '''(?<header>(?:CL/)?sycl/[\w/.]+)'' file'
        if: {place: compiler}
      - text: "annot open "
        pattern: '(?:source|include) file:? ["''](?<header>(?:sycl|CL)/sycl\.hpp)'

  - code: compiler-too-old
    summary: "the code needs a newer compiler: this one lacks {name|a SYCL 2020 feature}"
    cause: "The code is written for SYCL 2020 or for a DPC++ extension that came after this release."
    fix:
      - "use a newer compiler: {install:compiler}"
      - "if you have one, choose it with SYCL_CC_COMPILER or its setvars.sh, and configure in a fresh build folder"
    explain: |
      oneAPI 2023.0 is the first release with selectors as plain functions (gpu_selector_v),
      local_accessor and the template form of max_work_item_sizes. The headers under sycl/ext come
      and go with each release, so a missing one can also mean that the compiler is newer than the
      code, or that the file was compiled without -fsycl.

      To see which compiler is in use:

        sycl-cc --doctor
    evidence: fix-tried
    match:
      - text: "does not name a template"
        pattern: '(?<name>max_work_item_sizes)'' does not name a template'
      - text: " conversion f"
        pattern: 'error: no (?:matching|viable) conversion .*from ''int \((?:\*\)\()?const (?:cl::)?sycl::(?:_V1::)?device ?&\)''.* to ''(?:cl::)?sycl::(?:_V1::)?(?:platform|device|queue)'''
      - text: "no known conversion from 'int ("
        pattern: 'to ''(?:const )?(?:cl::)?sycl::device_selector'
      - text: "' in namespace '"
        pattern: 'error: no (?:member|template|type) named (?<name>''(?:(?:default|gpu|cpu|accelerator)_selector_v|aspect_selector|local_accessor)'') in namespace ''(?:cl::)?sycl'''
      - text: ".hpp' file not found"
        pattern: '(?<name>sycl/ext/[\w/.-]+)'' file not found'

  - code: sycl-api-removed
    summary: "{name|a name in the code} is from an older SYCL and is gone from this compiler"
    cause: "DPC++ has dropped the SYCL 1.2.1 interfaces and its early extension namespaces."
    fix:
      - "update the code to SYCL 2020; --explain lists the replacements"
      - "build with the oneAPI release that the project was written for"
    explain: |
      The usual replacements are:

        cl::sycl                 sycl (or include CL/sycl.hpp, which keeps the old name)
        sycl::ONEAPI             sycl, or sycl::ext::oneapi
        sycl::INTEL              sycl::ext::intel
        host_selector            cpu_selector_v, or handler::host_task
        program                  kernel_bundle
        vector_class             std::vector
        string_class             std::string
    evidence: fix-tried
    match:
      - text: "in namespace 'sycl'"
        pattern: 'error: no (?:member|template|type) named (?<name>''(?:host_selector|program|ONEAPI|INTEL|(?:vector|string|function|shared_ptr|unique_ptr|mutex)_class)'')'
      - text: "use of undeclared identifier 'cl'"
        near: ['(?<name>cl::sycl)\b']
        within: 1

  - code: onemkl-not-found
    summary: "oneMKL's {name|SYCL part} was not found"
    cause: "oneMKL is a package of its own, apart from the compiler, and is not on the default search paths."
    fix:
      - "source oneAPI's setvars.sh, which sets MKLROOT, and build with -qmkl or CMake's MKL::MKL_SYCL"
      - "{install:onemkl}"
    explain: |
      The SYCL interface (oneapi/mkl.hpp and the libmkl_sycl libraries) is missing from many
      packages that are simply called mkl. Use the oneMKL of the same oneAPI release as the
      compiler, because it is linked against that release's libsycl. CMake finds it through
      MKL_DIR, the folder lib/cmake/mkl under MKLROOT.

      QUDA needs it only for QUDA_NATIVE_LAPACK, which can be switched off.
    evidence: reproduced
    match:
      - text: ".hpp' file not found"
        pattern: '(?<name>oneapi/mkl[\w/]*\.hpp)'' file not found'
      - text: ".hpp: No such file"
        pattern: 'error: (?<name>oneapi/mkl[\w/]*\.hpp)'
      - text: "-lmkl_sycl"
        pattern: '(?:cannot find|unable to find library) -l(?<name>mkl_sycl\w*)'
      - text: "Could not find a package configuration file provided by"
        near: ['(?<name>MKLConfig\.cmake)', 'CMake Error']
        within: 8
        seen: [sycl, SYCL, icpx, IntelLLVM]

  - code: onedpl-not-found
    summary: "oneDPL's {header|header} was not found"
    cause: "oneDPL, the parallel algorithms library, is a package of its own that some installs of the compiler leave out."
    fix:
      - "source oneAPI's setvars.sh, or add oneDPL's include folder with -I"
      - "{install:onedpl}"
    explain: |
      oneDPL consists of headers only. Open-source DPC++ and the conda packages of the compiler do
      not include it. Kokkos uses it for sorting unless Kokkos_ENABLE_ONEDPL is off.
    evidence: reproduced
    match:
      - text: "error: 'oneapi/dpl/"
        pattern: '(?<header>oneapi/dpl/[\w/.]+)'' file not found'
      - text: "error: oneapi/dpl/"
        pattern: '(?<header>oneapi/dpl/[\w/.]+): No such file'

  - code: level-zero-not-found
    summary: "the Level Zero development files ({name|ze_api.h}) were not found"
    cause: "The code uses Level Zero directly, and its headers and link library do not come with the compiler."
    fix:
      - "{install:level-zero}"
    explain: |
      Plain SYCL needs neither. They are needed by code that includes level_zero/ze_api.h or links
      with -lze_loader to reach the native handles of an Intel GPU.
    evidence: fix-tried
    match:
      - text: "ze_api.h"
        pattern: '(?<name>(?:level_zero/)?ze_api\.h)(?:'' file not found|: No such file)'
      - text: "-lze_loader"
        pattern: '(?:cannot find|unable to find library) -l(?<name>ze_loader)'

  - code: cxx17-required
    summary: "SYCL needs C++17, and this file was compiled as an older C++"
    cause: "A -std option asks for C++14 or older, or the file went to an old host compiler."
    fix:
      - "use -std=c++17 or later (CMake: CMAKE_CXX_STANDARD 17); the last -std on the command wins"
      - "compile the file with sycl-c++ or icpx -fsycl, not with the system's compiler"
    explain: |
      The many errors that follow inside the SYCL headers have the same cause. DPC++ defaults to
      C++17, so look for a -std=c++11 or -std=c++14 added by the project or by a dependency.
    evidence: fix-tried
    match:
      - text: "does not support C++ version earlier than C++17"
        pattern: 'error'
      - {text: "until C++17", pattern: 'error: ', if: {place: compiler}}
      - {text: "is a C++17 extension", pattern: 'error: ', if: {place: compiler}}

  - code: libstdcxx-headers-missing
    summary: "the compiler cannot find the C++ standard library's header{header|s}"
    cause: >-
      DPC++ has no C++ library of its own. It uses that of the newest GCC on the machine, even if
      only that GCC's C part is installed.
    fix:
      - "{install:libstdcxx}"
      - "choose a complete GCC with --gcc-install-dir=/usr/lib/gcc/x86_64-linux-gnu/N or --gcc-toolchain=PREFIX"
      - "remove -stdlib=libc++ or -nostdinc++ if the command has it"
    explain: |
      This often starts after an update that brings in a newer gcc or gfortran without its g++. The
      system's g++ goes on working, since it uses its own version. The line "Selected GCC
      installation" shows the one that DPC++ took:

        icpx -v
    evidence: fix-tried
    match:
      - text: "C++ header location not resolved"
      - text: "' file not found"
        pattern: 'fatal error:(?<header> ''(?:c(?:assert|ctype|errno|float|limits|math|stdarg|stddef|stdint|stdio|stdlib|string|time)|algorithm|array|atomic|chrono|complex|exception|functional|[if]o?stream|iterator|limits|map|memory|mutex|new|numeric|sstream|stdexcept|string|thread|tuple|type_traits|utility|vector|bits/c\+\+config\.h)'') file not found'
        seen: [sycl, SYCL, icpx, dpcpp, oneapi]
      - text: "cannot find -lstdc++"
        seen: [sycl, SYCL, icpx, dpcpp]

  - code: system-include-order
    summary: "the C++ library cannot reach {header|the C header}, because /usr/include is searched too early"
    cause: "The C++ headers use #include_next, which needs /usr/include to come after them."
    fix:
      - "remove -isystem /usr/include, and take /usr/include out of CPLUS_INCLUDE_PATH"
      - "if DPC++ itself is installed under /usr, move it to a prefix of its own"
    explain: |
      CMake adds the flag for an imported target whose headers lie in /usr/include when it does not
      know that the compiler searches there anyway. This tells it:

        -DCMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES=/usr/include

      If there is no such flag, check that the C library's headers are installed at all (libc6-dev
      or glibc-devel).
    evidence: fix-tried
    match:
      - text: ".h' file not found"
        pattern: '/c(?:stdlib|math):\d+:\d+: fatal error: ''(?<header>(?:stdlib|math)\.h)'''
      - text: ".h' file not found"
        pattern: 'fatal error: ''(?<header>(?:stdlib|math)\.h)'''
        near: ['#\s*include_next']
        within: 2
      - text: ".h: No such file"
        pattern: '/c(?:stdlib|math):\d+:\d+: fatal error: (?<header>(?:stdlib|math)\.h)'
        seen: [sycl, SYCL, icpx, dpcpp]

  - code: oneapi-env-not-loaded
    summary: "the compiler {tool|icpx} is not on PATH"
    cause: "oneAPI installs outside the usual folders, and each new shell has to load its environment."
    fix:
      - "run '. /opt/intel/oneapi/setvars.sh' in this shell, or use CXX=sycl-c++, which finds the compiler without it"
      - "if it is not installed: {install:compiler}"
    explain: |
      The script must be sourced, not run, and its settings do not carry over to sudo, to an IDE
      started from the desktop, or to the next step of a CI job or Dockerfile. On a cluster, load
      the oneapi or intel module instead.

      If the missing name is dpcpp, the compiler may be one that no longer has it; use icpx -fsycl.
    evidence: fix-tried
    match:
      - text: "is not a full path and was not found in the PATH"
        near: ['(?m)(?:^|\s)(?<tool>icpx|icx|dpcpp|mpiicpx|clang\+\+-dpcpp|dpclang\+\+)\s*(?:$|is not a full)']
        within: 4
      - text: "Could not find compiler set in environment variable"
        near: ['(?m)[\s/](?<tool>icpx|icx|dpcpp|mpiicpx|clang\+\+-dpcpp|dpclang\+\+)(?: -[^\n]*)?\.\s*$']
        within: 3
      - text: "ommand not found"
        pattern: '(?:^|\s)(?<tool>icpx|icx|dpcpp|mpiicpx): [Cc]ommand not found|command not found: (?:icpx|icx|dpcpp)$'
      - text: ": not found"
        pattern: ' (?<tool>icpx|icx|dpcpp|mpiicpx): not found'
      - text: "sycl headers not found"
      - text: "icpx: No such file or directory"
        pattern: 'make(?:\[\d+\])?: (?<tool>icpx): No'
      - text: "dpcpp: No such file or directory"
        pattern: 'make(?:\[\d+\])?: (?<tool>dpcpp): No'

  - code: temp-folder-full
    summary: "the disk filled up during a SYCL build"
    cause: "Each compile keeps a preprocessed copy of its source and a file for each target in the temporary folder, which is often small."
    fix:
      - "set TMPDIR to a folder on a larger disk, or lower -j"
      - "delete the icpx* folders that crashed builds left in /tmp, and check that the build folder has room"
    explain: |
      A link needs room for several copies of all device code, which is gigabytes in a large debug
      build. After a backend failure the bare compiler also leaves crash reports of about 20 MB
      each; -fno-crash-diagnostics stops that. To see which disk is full:

        df -h "${TMPDIR:-/tmp}" .
    rank: 60
    evidence: fix-tried
    match:
      - text: "No space left on device"
        pattern: 'IO failure on output stream|unable to (?:make temporary file|open output file)|final link failed|(?:llvm-(?:link|spirv|foreach|objcopy)|sycl-post-link|clang-(?:offload-\w+|linker-wrapper)|file-table-tform|append-file|icpx)\W'
        seen: [sycl, SYCL, icpx, dpcpp, llvm-foreach]
      - text: "Disk quota exceeded"
        pattern: 'IO failure on output stream|unable to (?:make temporary file|open output file)|final link failed'
        seen: [sycl, SYCL, icpx, dpcpp, llvm-foreach]
