# Code, headers and libraries that belong to another oneAPI release. api-history.yaml says what came
# and went when.
rules:
  - code: standard-header-not-included
    summary: "{standard|a name of the standard library} is used without {standard-header|its header}"
    cause: "sycl.hpp used to bring in more of the standard library; 2025.0 stopped including <cmath> and <complex>, and 2024 <iostream>."
    fix:
      - "add '#include {standard-header|<the header>}' to the file"
    explain: |
      Code that built with an older oneAPI can fail here though nothing in it has changed. The added
      include does no harm with the older release.
    evidence: fix-tried
    match:
      - text: "in namespace 'std'"
        pattern: 'error: no (?:member|template|type) named ''(?<standard>\w+)'''
        seen: &sycl [sycl, SYCL]
        if: {standard-header: 'cmath|complex|iostream|<set>'}
      - text: "use of undeclared identifier"
        pattern: 'error: use of undeclared identifier ''(?<standard>\w+)'''
        seen: *sycl
        if: {standard-header: cmath}

  - code: sycl-name-of-another-release
    summary: "this compiler's SYCL lacks {api|a name that the code uses}, so the code is probably for another oneAPI release"
    cause: "Extensions and deprecated interfaces come, move and go with each release, as do the headers that hold them."
    fix:
      - "use a compiler newer than {api-after}, which does not have {api} yet"
      - "use a compiler older than {api-before}, which no longer has {api}, or update the code"
      - "{unless:api-changed}build with the release that the project names in its README or CI, or take a version of the project that fits {release|yours}"
    explain: |
      Names under sycl::ext, and above all under experimental, have no promise of stability. Where
      sycl-cc knows the name, it has compared the headers of oneAPI 2022.2, 2024.2 and 2025.1 to
      2025.3. Python packages such as PyTorch each need one exact release.
    rank: 45
    evidence: fix-tried
    match:
      - text: "sycl::"
        pattern: 'error: (?:no (?:member|template|type|matching member function)(?: named| for call to)? )?''(?<api>\w+)'' (?:in (?:namespace )?|is not a member of )''(?:cl::)?sycl::(?:_V1::)?(?:ext|detail|info|ONEAPI|INTEL|intel)\b'
      - text: "sycl"
        pattern: 'error: (?:no (?:member|template|type) named )?''(?<api>\w+)'' (?:in (?:namespace )?|is not a member of )''(?:cl::)?sycl\b'
        if: {api-changed: ~}
      - text: "named 'ext_"
        pattern: 'error: no member named ''(?<api>ext_(?:oneapi|intel|codeplay)_\w+)'''
      - text: "' file not found"
        pattern: '''(?<api>(?:CL/)?sycl(?:compat)?/[\w/.-]+\.hp?p?)'' file not found'
        unless: ['sycl/sycl\.hpp'' file']
        if-not: {place: compiler}
      - text: ": No such file"
        pattern: 'error: (?<api>(?:CL/)?sycl/(?:ext|detail|backend)/[\w/.-]+): No such'
      - text: "for call to 'get_info'"
        near: ['info::device::(?<api>max_work_item_sizes) ?>']

  - code: sycl-name-moved
    summary: "this compiler has {api|the name} in another place"
    cause: "Extensions move as they mature, mostly out of the namespace experimental or into the core of SYCL."
    fix:
      - "write {api-now} for it"
      - "add '#include <{api-header}>', which sycl.hpp does not include"
    explain: sycl-cc has found the name in the installed headers. What it does may have changed too.
    rank: 60
    hides: [sycl-name-of-another-release, sycl-api-removed, compiler-too-old]
    evidence: fix-tried
    match:
      - text: "in namespace '"
        pattern: &sought 'error: no (?:member|template|type) named ''(?<api>\w+)'' in namespace ''(?<scope>(?:cl::)?sycl\b[\w:]*)'''
        if: {api-now: ~}
      - text: "in namespace '"
        pattern: *sought
        if: {api-header: '^sycl/(?:ext|backend)/'}
      - text: "' file not found"
        pattern: '''(?<api>(?:CL/)?sycl/[\w/.-]+\.hp?p?)'' file not found'
        if: {api-now: ~}

  - code: sycl-name-now-template
    summary: "{api|the name} is a template in this compiler, and the code gives it no arguments"
    fix:
      - "write {api|it} with its template arguments, such as the number of dimensions: {api|NAME}<3>"
    explain: In 2023, info::device::max_work_item_sizes and others took the number of dimensions as an argument.
    rank: 60
    hides: [sycl-name-of-another-release]
    evidence: fix-tried
    match:
      - text: "for call to 'get_info'"
        near: ['get_info<[\w:]*?(?<api>\w+) ?>']
        within: 1
        if: {api-template: ~}
      - text: "requires template arguments"
        pattern: 'error: use of \w+ template ''(?:cl::)?sycl::(?:\w+::)*(?<api>\w+)'''
        if: {api-template: ~}

  - code: sycl-name-deprecated
    summary: "{api|a SYCL name} is only deprecated, and -Werror makes that fatal"
    fix:
      - "add -Wno-error=deprecated-declarations"
      - "do as its header says: {advice}"
    explain: The name still works. A later release of the compiler may remove it.
    hides: [warning-in-sycl-header]
    evidence: fix-tried
    match:
      - text: "is deprecated"
        pattern: &deprecated 'error: ''(?<api>[^'']+)'' is deprecated(?:: (?<advice>[^\[]*[^\[\s]))?'
        if: {note-place: compiler}
      # A log may be cut off before the note.
      - text: "is deprecated"
        pattern: *deprecated
        near: ['is deprecated: [^\n]*(?:SYCL|sycl::|local_accessor)']
        within: 0
        if-not: {note-place: ~}

  - code: library-of-another-release
    summary: "this {library|oneAPI library} lacks {name|a name that the code uses}, so the code is probably for another release of it"
    cause: "oneMKL, oneDPL, oneDNN and oneCCL change their interfaces between releases, and each needs the compiler of its own."
    fix:
      - "use the release of the library that the project names, with the compiler of the same oneAPI version"
      - "check with 'icpx -H' which copy of its headers is found, if you have several"
    explain: |
      oneMKL's open-source interfaces were renamed oneMath in 2025, with the namespace oneapi::math.
      oneDNN 3 dropped the operation descriptors (the ::desc types) of version 2. A oneDPL or oneMKL
      from another oneAPI version than the compiler's often fails inside its own headers.
    rank: 45
    evidence: reported
    match:
      - text: "error: no "
        pattern: 'error: no (?:member|template|type) named (?<name>''\w+'') in (?:namespace )?''(?<library>oneapi::(?:mkl|math|dpl|ccl|dal)|dnnl|dpct|syclcompat)\b'
      - text: "error: "
        pattern: '/(?<library>oneapi/(?:dpl|mkl)|dpct)[/.]\S*:\d+:\d+: error: (?:no (?:member|template|type) named|use of undeclared identifier|unknown type name) (?<name>''\w+'')'

  - code: two-header-copies
    summary: "two copies of the SYCL headers meet in one compile"
    cause: "Besides the compiler's own there is a second copy on the include path, often from intel-sycl-rt in a Python environment."
    fix:
      - "take {other|the second copy's folder} off the include path, or use the compiler of the same release"
      - "in a Python environment, do not also source setvars.sh, or uninstall intel-sycl-rt"
    explain: |
      #pragma once tells headers apart by their files, so both copies are read and every definition
      clashes. pip installs the headers into the environment's include folder with PyTorch for XPU.
    rank: 70
    hides: [sycl-name-of-another-release, error-in-sycl-header]
    evidence: fix-tried
    match:
      # The driver names its own copy by a path that leads out of its bin folder.
      - text: "redefinition of"
        pattern: '(?<other>\S*?)/sycl/\S+:\d+:\d+: error: redefinition'
        near: ['(?s)(?<!\S)(\S*?)/sycl/(\S+?):\d+:\d+: error: redefinition.*?\s(?!\1/sycl/)\S*/bin\S*/\.\./\S*?/sycl/\2:\d+:\d+: note: previous']
        within: 12
      - text: "redefinition of"
        pattern: '/sycl/\S+:\d+:\d+: error: redefinition'
        near: ['(?s)(\S*?)/sycl/(\S+?):\d+:\d+: error: redefinition.*?\s(?!\1/sycl/)(?<other>\S*?)/sycl/\2:\d+:\d+: note: previous']
        within: 12

  - code: sycl-runtime-of-another-release
    summary: "{library|libsycl} belongs to another oneAPI release ({runtime-release|not known which}) than the one in use"
    cause: "The number after .so changes with each year's release, so a newer or older runtime does not serve."
    fix:
      - "install and source the runtime of oneAPI {runtime-release|(the release that built the program)}, or get a build of the program for your release"
      - "rebuild the program with the compiler that you have; 'sycl-cc --check-run PROGRAM' shows what is found"
    explain: |
      libsycl.so.5 is oneAPI 2022, .6 is 2023, .7 is 2024, .8 is 2025 and .9 is 2026. The libraries of
      oneMKL change their numbers likewise. Several releases can be installed side by side; source
      the oneapi-vars.sh of the one that you need.
    rank: 60
    hides: [sycl-runtime-not-found]
    evidence: fix-tried
    match:
      - text: "cannot open shared object file"
        pattern: &soname '(?<library>lib(?:sycl|mkl_sycl\w*)\.so\.\d+): cannot'
        if: {sourced: ~}
      - text: "cannot open shared object file"
        pattern: *soname
        if: {runtime-releases: ~}
      - text: "cannot open shared object file"
        pattern: '(?<library>libsycl\.so\.[1-4]): cannot'

  - code: oneapi-libraries-mixed
    summary: "{library|a oneAPI library} needs a symbol that the library beside it lacks, so two releases are in one process"
    cause: "Parts of oneMKL or of the runtime come from different installs, such as conda's or pip's and /opt/intel."
    fix:
      - "use one install: take the other out of LD_LIBRARY_PATH and LD_PRELOAD, or do not source setvars.sh in this environment"
      - "run 'sycl-cc --check-run' on the program or the environment's folder, to see which copy of each is taken"
    explain: |
      The loader takes the first library of each name, and one that is loaded already wins. A Python
      package with its own oneMKL, such as conda's numpy, so decides for all that is imported later.
    rank: 55
    evidence: reported
    match:
      - text: "undefined symbol: "
        pattern: '(?<library>lib(?:mkl|ur_|pi_|umf|dnnl|ccl|ze_|tcm|svml|imf|onedal)\w*\.so[.\d]*): undefined symbol|undefined symbol: (?:mkl_|iJIT_|umf[A-Z]|ur[A-Z]|_ZN6oneapi3mkl)'

  - code: c-header-clash
    summary: "a C header or a macro of your code clashes with the compiler's wrapper of {header|a standard header}"
    cause: "Under -fsycl, <cmath>, <complex> and <cassert> also declare the C library's functions for the device, and C's <complex.h> declares them differently."
    fix:
      - "include <complex> in place of <complex.h>"
      - "compile with -std=c++17 in place of gnu++17 (CMake: CMAKE_CXX_EXTENSIONS OFF)"
    explain: |
      With a GNU dialect, C++'s <complex.h> also reads C's, which defines the macro I and declares
      cacos and its like without exceptions. In a strict dialect it only includes <complex>.
    evidence: fix-tried
    match:
      - text: "error: "
        pattern: '(?:/bits/cmathcalls\.h|/complex\.h|/stl_wrappers/(?<header>cmath|complex)):\d+:\d+: error: (?:exception specification|conflicting types|declaration)'
        near: ['complex\.h|cmathcalls', '/sycl/']
        within: 20

  - code: macro-breaks-sycl-header
    summary: "your macro {name|of a common name} rewrites code in a SYCL header"
    cause: "The macro is defined before sycl.hpp, which uses the same word for something else."
    fix:
      - "include <sycl/sycl.hpp> before the definition of {name|the macro}, or rename it"
    explain: |
      Typical names are I from <complex.h>, min and max from windows.h, Success and None from X11,
      and one-letter sizes such as N. A macro from -D is defined before every header.
    evidence: fix-tried
    match:
      - text: "error: "
        pattern: ':\d+:\d+: error: (?:expected|too few arguments provided to function-like)'
        near: ['(?m)^(?!.*/(?:sycl|CL)/).*note: (?:expanded from macro|macro) ''(?<name>\w+)''']
        if: {place: compiler}

  - code: sycl-header-in-extern-c
    summary: "a SYCL or C++ header is included inside extern \"C\""
    cause: "Under -fsycl the compiler's wrappers of C headers, such as <assert.h> and <math.h>, hold templates."
    fix:
      - "move the #include out of the extern \"C\" block"
    explain: |
      The same code may build without -fsycl, where those headers are plain C.
    evidence: fix-tried
    match:
      - text: "must have C++ linkage"
        near: ['/sycl/|/CL/__spirv']
        within: 12

  - code: dpct-not-found
    summary: "{header|dpct/dpct.hpp} was not found"
    cause: "Code that was migrated from CUDA needs the headers of the DPC++ Compatibility Tool (SYCLomatic), a package of its own."
    fix:
      - "install intel-oneapi-dpcpp-ct and source setvars.sh, or add SYCLomatic's include folder with -I"
    explain: |
      The headers need no library. Take those of the tool's release that migrated the code.
    evidence: reproduced
    match:
      - {text: "dpct/", pattern: '(?<header>dpct/[\w/.]+)(?:'' file not found|: No such file)'}

  - code: fast-math-default
    summary: "the code tests for NaN or infinity, which icpx assumes away"
    cause: "Unlike gcc and clang, icpx has fast floating-point math on by default."
    fix:
      - "compile with -fp-model=precise"
    explain: |
      Silencing the warning is not enough, since the test may then always be false. To keep the rest
      of fast math, use -fhonor-nans -fhonor-infinities.
    evidence: fix-tried
    match:
      - {text: "in fast floating point mode", pattern: 'error: '}
      - text: "due to the currently enabled floating-point"
        pattern: 'error: '
        seen: [icpx, oneapi, IntelLLVM]

  - code: kernel-needs-name
    summary: "a kernel has no name, and this build needs one"
    cause: "Unnamed kernels are off under -fsycl-host-compiler and -fno-sycl-unnamed-lambda, since another host compiler would name the lambda differently."
    fix:
      - "name the kernel, as in parallel_for<class my_kernel>(...)"
      - "if the message is about a struct without a name, give it one"
      - "drop -fsycl-host-compiler or -fno-sycl-unnamed-lambda; a compiler before 2022 needs -fsycl-unnamed-lambda"
    explain: |
      A function object whose class is declared at namespace scope is its own name.
    evidence: fix-tried
    match:
      - text: "to enable unnamed kernel lambdas"
      - {text: "error: unnamed type '", seen: *sycl}
      - {text: "No kernel name provided without -fsycl-unnamed-lambda", pattern: 'error'}

  - code: link-without-rdc
    summary: "the link has -fno-sycl-rdc, and an input has no image for one of its targets"
    cause: "With that option the link only collects finished images, and cannot take them from an archive."
    fix:
      - "give -fno-sycl-rdc to the compiles only"
    explain: |
      Objects that were compiled with -fno-sycl-rdc keep their images in an ordinary link.
    evidence: fix-tried
    match:
      - {text: "error: empty table"}

  - code: device-pass-only
    summary: "only the device pass rejects this code, inside a header that is not yours; the host pass accepts it"
    fix:
      - "if no kernel needs that header, include it only under #ifndef __SYCL_DEVICE_ONLY__, or from a file without -fsycl"
    explain: |
      The device pass parses the whole file for a target that lacks the host's builtins, types and
      macros. sycl-cc has run the host pass alone to find this out, and does not know the cause.
    last-resort: true
    hides: [error-in-sycl-header]
    evidence: fix-tried
    match:
      - {text: ": error: ", if: {host-accepts: ~}}

  - code: error-in-sycl-header
    summary: "the error lies in the compiler's own SYCL headers, outside any template of yours"
    fix:
      - "check what comes before them: a macro, a second copy of the headers, or a compiler other than that of oneAPI {release|of those headers} with -fsycl"
    explain: |
      Those headers compile on their own, so the cause is in how they are reached. sycl-cc does not
      know which of these it is. "icpx -H" lists each header that is read.
    last-resort: true
    evidence: fix-tried
    match:
      - text: ": error: "
        pattern: '/include/sycl/\S+: error: '
        unless: ['in instantiation of|required from|while substituting|static.assert']
        within: 25
