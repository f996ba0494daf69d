# CMake packages that look for SYCL.
rules:
  - code: intelsycl-package-not-found
    summary: "CMake cannot find the package {package|IntelSYCL}"
    cause: "The package comes with oneAPI, in a folder that CMake searches only after setvars.sh. Open-source DPC++ does not have it."
    fix:
      - "source setvars.sh, or pass -D{package|IntelSYCL}_DIR=PREFIX/lib/cmake/{package|IntelSYCL}, where PREFIX holds bin/icpx"
      - "drop the find_package and build with CXX=sycl-c++"
    explain: |
      The package does little more than add -fsycl to compile and link. IntelDPCPP is its older
      name; releases before 2023.1 have only that one.
    evidence: fix-tried
    match:
      - text: "Could not find a package configuration file provided by"
        near: ['(?<package>Intel(?:SYCL|DPCPP))Config\.cmake', 'CMake Error']
        within: 8

  - code: intelsycl-compiler-rejected
    summary: "CMake's IntelSYCL package does not accept the C++ compiler"
    cause: "It looks for include and lib one level above the compiler, which fails for a wrapper and for any compiler but icpx."
    fix:
      - "set the variables SYCL_INCLUDE_DIR_HINT and SYCL_LIBRARY_DIR_HINT to the folder that holds bin/icpx"
      - "source setvars.sh and configure a fresh build folder with CXX=icpx"
    explain: |
      The package may also build and run a small program, which needs libsycl on the loader's path.
      When any of this fails it can say that the compiler does not support SYCL, although it does.
      Both hints are environment variables.
    evidence: fix-tried
    match:
      - text: "Could NOT find Intel"
        pattern: 'Could NOT find Intel(?:SYCL|DPCPP)'
        near: ['CMake Error']
        within: 2
      - text: "SYCL: It appears that the"
        near: ['CMake Error']
        within: 15
      - text: "SYCL: feature test "
        pattern: 'failed'
        near: ['CMake Error']
        within: 15
      - text: "Intel SYCL Compiler not found."
      - text: "Unsupported compiler family"
        near: ['CMake Error', 'Intel(?:SYCL|DPCPP)']
        within: 15

  - code: intelsycl-cmake-config-bug
    summary: "IntelSYCLConfig.cmake failed inside its own feature test"
    cause: "Its test program printed nothing, and the script does not allow for that. oneAPI 2025.1 on Windows is known for it."
    fix:
      - "drop find_package(IntelSYCL), and add -fsycl to the compile and link options"
      - "use another oneAPI release, in a shell where its environment is loaded"
    explain: |
      The package compiles and runs a program that prints the SYCL version, and passes the output
      to SYCL_FEATURE_TEST_EXTRACT. When the output is empty, the call has too few arguments. The
      project's own CMake code is not at fault.
    evidence: reported
    match:
      - text: "SYCL_FEATURE_TEST_EXTRACT"
        near: ['Function invoked with incorrect']
        within: 1

  - code: mkl-sycl-target-missing
    summary: "oneMKL's CMake package did not define {name|its SYCL target}"
    cause: "MKLConfig.cmake leaves out its SYCL targets unless it recognises the C++ compiler as a SYCL one."
    fix:
      - "configure a fresh build folder with CXX=icpx or CXX=sycl-c++"
      - "set SYCL_COMPILER=ON (DPCPP_COMPILER=ON before oneMKL 2024) ahead of find_package(MKL)"
      - "if the libmkl_sycl libraries are absent: {install:onemkl}"
    explain: |
      The package trusts the names icpx, dpcpp and mpiicpx; older versions take any other name,
      including open-source clang++, for a host compiler. The target was called MKL::MKL_DPCPP until
      oneMKL 2024 and is MKL::MKL_SYCL since.
    evidence: reported
    match:
      - text: "MKL::MKL_"
        pattern: '(?<name>MKL::MKL_(?:DPCPP|SYCL)[\w:]*)'
        near: ['links to|link interface of', 'but the|was not found|not\s+found']
        within: 3
