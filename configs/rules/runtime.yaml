# Failures of a built program that go back to how it was built or installed.
rules:
  - code: no-image-for-device
    decide: "sycl-cc --check-run PROGRAM"
    summary: "the program has no code for {demangle:kernel|a kernel} on the device that it chose"
    cause: "None of the targets that it was built for fits that device."
    fix:
      - "{unless:checked}run 'sycl-cc --check-run PROGRAM', which compares its images with the devices here"
      - "add {own-target} to the profile, and build again"
      - "{unless:own-target}add the device's target to compile and link (spir64 covers Intel's)"
      - "choose a device that it was built for, such as ONEAPI_DEVICE_SELECTOR=cuda:gpu"
    explain: |
      The runtime picks a device first and looks for a matching image afterwards. A program built
      only for NVIDIA therefore fails on a machine where an integrated Intel GPU or the CPU ranks
      higher, and one built for a particular Intel GPU fails on any other.

      The message is the same when the kernels were lost in the link. If --inspect lists none, see
      linked-without-sycl-driver and link-target-mismatch.
    evidence: fix-tried
    match:
      - text: "No kernel named"
        pattern: 'No kernel named (?<kernel>\S*) ?was found'
        # A runtime that gives this code reports an unfit device as an invalid binary.
        unless: [INVALID_KERNEL_NAME]
        within: 0
      - text: "_INVALID_BINARY"
        generic: true
        pattern: '(?:\((?:PI_ERROR|PI|UR_RESULT_ERROR)_INVALID_BINARY\)|Native API .*\(CL_INVALID_BINARY\))'

  - code: linked-without-sycl-driver
    decide: "sycl-cc --check-run PROGRAM"
    summary: "the program was linked without the SYCL driver, which leaves out its kernels"
    cause: "Only a link by DPC++ with -fsycl turns the objects' device code into images. A host linker drops it without a word."
    fix:
      - "link with sycl-c++, or with icpx -fsycl and the compile's -fsycl-targets"
      - "to keep the host linker, run 'icpx -fsycl -fsycl-link *.o -o device.o' first, and add device.o and -lsycl"
    explain: |
      This happens when g++, gfortran, an MPI wrapper, cargo or link.exe links SYCL objects or a
      static library with -lsycl. The build succeeds and the first kernel launch fails. A finished
      shared library is safe, and any linker can use it.

      Objects compiled with --offload-new-driver lose their kernels in the same way if the link does
      not have that flag too.
    rank: 40
    evidence: fix-tried
    match:
      - {text: "_INVALID_KERNEL_NAME", generic: true}
      - text: "LNK4044"
        pattern: 'option ''[/-]fsycl'
      - text: "No kernel named"
        pattern: 'No kernel named \S* ?was found'

  - code: cpu-image-too-new
    decide: "sycl-cc --check-run PROGRAM"
    summary: "the program's CPU code was probably built for a newer processor than this one"
    cause: "Without -march, opencl-aot builds for the build machine's CPU, and the runtime does not fall back to a spir64 image."
    fix:
      - "build with SYCL_CC_PROFILE=portable, or link with -Xsycl-target-backend=spir64_x86_64 -march=sse4.2"
      - "build for spir64 alone"
    explain: |
      The usual case is a build on a server with AVX-512 that is then run on a laptop. This applies
      only to programs built for spir64_x86_64 and run on the CPU; on a GPU the same error means
      no-image-for-device.
    rank: 55
    evidence: fix-tried
    match:
      - text: "UR_RESULT_ERROR_INVALID_BINARY"
        generic: true
        pattern: '(?i)opencl backend failed'

  - code: amd-arch-mismatch
    summary: "the program was built for another AMD architecture than this GPU's"
    cause: "AMD code runs only on the gfx architecture that it was built for, and cannot be recompiled at run time."
    fix:
      - "rebuild for the one that 'rocminfo | grep gfx' shows: SYCL_CC_PROFILE=native, or -fsycl-targets=amd_gpu_gfxNNN"
    explain: |
      HIP wants code for every visible GPU, including one built into the processor. If the program
      does have code for the GPU that you mean, hide the others with ROCR_VISIBLE_DEVICES. This shows
      the architectures in a program:

        sycl-cc --inspect PROGRAM
    evidence: reported
    match:
      - text: "hipErrorNoBinaryForGpu"

  - code: nvidia-image-mismatch
    summary: "the NVIDIA driver cannot load the program's GPU code"
    cause: "The code is for a newer sm than this GPU, or was made by a CUDA toolkit newer than the driver."
    fix:
      - "add {own-target} to the profile, and build again"
      - "{unless:own-target}rebuild for this GPU: SYCL_CC_PROFILE=native, or -fsycl-targets=nvidia_gpu_sm_NN"
      - "update the driver, or build with a toolkit no newer than the CUDA version that nvidia-smi shows"
    explain: |
      A program holds machine code for one sm, and PTX that the driver can compile for later ones.
      CUDA_ERROR_NO_BINARY_FOR_GPU means that neither fits the GPU.
      CUDA_ERROR_UNSUPPORTED_PTX_VERSION means that the driver is too old to read the PTX.
    hides: [no-image-for-device]
    evidence: reported
    match:
      - text: "CUDA_ERROR_NO_BINARY_FOR_GPU"
        seen: [sycl, SYCL, UR CUDA, PI CUDA]
      - text: "CUDA_ERROR_UNSUPPORTED_PTX_VERSION"
        seen: [sycl, SYCL, UR CUDA, PI CUDA]

  - code: sycl-runtime-not-found
    summary: "{library|the SYCL runtime} is not on the loader's path"
    cause: "The bare compiler links to libraries in its own folder without recording where they are."
    fix:
      - "{unless:sourced}source the setvars.sh of oneAPI {runtime-release|(the release that built the program)}, or add that lib folder (in Python, the environment's) to LD_LIBRARY_PATH"
      - "install the runtime of oneAPI {runtime-release|(the release that built the program)}; another year's does not serve"
      - "link through sycl-cc, which records the folder, or add -Wl,-rpath,DIR"
    explain: |
      Even a program without kernels needs libsycl once it is linked with -fsycl, so this also makes
      configure checks that run a test program fail. If the folder has a libsycl with another number,
      the program was built with another release: .so.7 is oneAPI 2024 and .so.8 is 2025.
    evidence: fix-tried
    match:
      - text: "cannot open shared object file"
        pattern: '(?:error while loading shared libraries|Error): (?<library>lib(?:sycl|ur_loader|mkl_sycl\w*|svml|imf|intlc|irng)\.so[.\d]*): cannot'
      - text: "not found (try using -rpath"
        pattern: '(?<library>lib(?:sycl|ur_loader)\.so[.\d]*), needed by'
        near: ['undefined reference']

  - code: no-device-available
    decide: "sycl-cc --check-run PROGRAM"
    summary: "the SYCL runtime found no {kind|suitable} device"
    cause: "An adapter of the runtime does not load (since 2025.0 each needs libumf), the driver is missing or closed to you, or a variable such as ONEAPI_DEVICE_SELECTOR hides the device."
    fix:
      - "run 'sycl-cc --check-run PROGRAM', which tells these apart; SYCL_UR_TRACE=1 shows the runtime's own view"
      - "{unless:sourced}source oneAPI's setvars.sh, not only the compiler's, so that libumf and hwloc are found"
      - "for a GPU, install the vendor's compute driver and join the group 'render'; a container needs /dev/dri"
      - "for the CPU: {install:opencl-cpu-runtime}"
    explain: |
      Building needs no device, but running needs a runtime for one: Level Zero or OpenCL for Intel
      GPUs, Intel's OpenCL CPU runtime for CPUs, and the vendor's driver with DPC++'s CUDA or HIP
      adapter for NVIDIA and AMD. There is no fallback to the host.
    evidence: fix-tried
    match:
      - text: "XPU "
        pattern: '(?i)XPU device count is zero|no XPU devices? (?:are |is )?(?:available|found)'
      - text: "SyclDeviceCreationError"
      - text: "SYCL"
        pattern: '(?i)no SYCL(?:-capable)? (?:devices?|platforms?) (?:found|available)|found 0 SYCL devices'
      - text: "No device of requested type"
        pattern: 'requested type (?:''info::device_type::(?<kind>\w+)'' )?available'

  - code: device-selector-invalid
    summary: "ONEAPI_DEVICE_SELECTOR has a value that the runtime cannot parse"
    cause: "Each entry needs both a backend and a device."
    fix:
      - "write BACKEND:DEVICE, such as level_zero:gpu, opencl:cpu, cuda:0 or '*:gpu'"
    explain: |
      The older variable SYCL_DEVICE_FILTER took a bare gpu or cpu; this one does not, and the
      runtime's own suggestion of "gpu:*" is wrong too. sycl-ls prints each device's selector in
      brackets. Separate several entries with semicolons.
    evidence: fix-tried
    match:
      - text: "Incomplete selector!"
      - text: "Error parsing selector string"
      - text: "Invalid value for ONEAPI_DEVICE_SELECTOR"

  - code: range-exceeds-int
    summary: "a kernel's range is larger than INT_MAX"
    cause: "By default the compiler assumes that work-item ids fit in an int, and the runtime checks it."
    fix:
      - "compile with -fno-sycl-id-queries-fit-in-int"
    explain: |
      The limit is on the product of all dimensions. The flag makes index arithmetic 64 bits wide,
      which can slow kernels a little; the alternative is to give each work-item several elements.
    evidence: fix-tried
    match:
      - text: "Provided range"
        pattern: 'fno-sycl-id-queries-fit-in-int|out of integer limits|does not fit in int'

  - code: onednn-no-engine
    decide: "sycl-cc --check-run PROGRAM"
    summary: "oneDNN cannot set itself up for the GPU"
    cause: "It needs Intel's OpenCL GPU driver beside Level Zero; that driver is missing, or OCL_ICD_VENDORS hides it."
    fix:
      - "install intel-opencl-icd, and unset OCL_ICD_VENDORS or set it to /etc/OpenCL/vendors"
      - "run 'sycl-cc --check-run' on the program or the environment's folder; it should list an opencl:gpu device"
    explain: |
      conda's activation scripts set OCL_ICD_VENDORS to a folder that has only the CPU's driver.
    evidence: reported
    match:
      - {text: "could not create an engine", generic: true}

  - code: library-not-found
    summary: "the loader does not find {library|a library}"
    fix: ["install {library|it}, or add its folder to LD_LIBRARY_PATH"]
    explain: The library is not part of oneAPI, but the program cannot start without it.

  - code: library-too-old
    summary: "{library|a library} is older than {requester|another} needs"
    cause: "The loader takes the first library of that name on its path, and that one lacks {version|a version of its symbols}."
    fix:
      - "take its folder off LD_LIBRARY_PATH, or update it; in a conda environment, update the package that has it"
      - "build the program on a system as old as this one"
    explain: Each release of a library adds versions of its symbols, and whatever was linked against it needs them.
    evidence: fix-tried
    match:
      - text: "not found (required by"
        if: {version: '^(?!GLIBCXX|CXXABI|LIBUR|UMF)'}
        seen: [sycl, SYCL, libur_, libze_, oneapi, libOpenCL, _xpu]

  - code: library-damaged
    summary: "a file in a library's place is no library for this machine"
    fix: ["install that library again"]
    explain: A copy that turned symbolic links into text files is a common cause, and so is a full disk.
    evidence: reproduced

  - code: symbol-not-found
    summary: "no library has a symbol that the program needs"
    fix: ["put the folder of the library that the program was linked against first on LD_LIBRARY_PATH"]
    explain: The loader has taken another build of some library. The program ends when it first uses the symbol.
    evidence: reproduced

  - code: not-executable
    summary: "the program may not be executed"
    fix: ["run 'chmod +x {file|PROGRAM}', or move it off a file system that is mounted noexec"]
    explain: Archives and downloads often lose the permission.
    evidence: reproduced

  - code: driver-does-not-load
    summary: "a driver is installed, but does not load"
    cause: "The runtime passes over such a driver without a word, and its devices are then missing."
    fix:
      - "install {library}, or put its folder on LD_LIBRARY_PATH"
      - "remove the .icd file or the entry of OCL_ICD_FILENAMES that names {gone}, or install that driver again"
      - "{unless:gone}install the driver's packages again, all from one source"
    explain: |
      OpenCL's drivers are named in /etc/OpenCL/vendors, or by OCL_ICD_VENDORS and OCL_ICD_FILENAMES.
      A driver gets the libraries that the program has loaded already, so one that works for clinfo
      can fail under Python or conda.
    evidence: fix-tried

  - code: image-refused
    summary: "the device's driver cannot take an image"
    fix:
      - "update the device's driver to one as new as the compiler"
      - "add {own-target} to the profile and build again, so that the driver need not compile"
    explain: |
      sycl-cc gave the image to the driver as the program's first launch would. A driver that is older
      than the compiler is the commonest cause; others are a damaged image, and one for the CPU that was
      built on a newer processor.
    evidence: reproduced

  - code: gpu-image-shadowed
    summary: "the program has an image for this GPU, but the runtime takes another"
    cause: "Of several images for NVIDIA or for AMD, the runtime of oneAPI 2025 always takes the one that was named last."
    fix:
      - "name {own-target|this GPU} last among the targets, or alone"
      - "for NVIDIA, name the oldest architecture last, as a profile does; newer GPUs compile its PTX"
    explain: This was seen with oneAPI 2025.3 on an NVIDIA GPU. AMD's code cannot serve another GPU, so build once for each.
    evidence: reproduced

  - code: image-takes-too-long
    summary: "the driver did not finish an image in time"
    fix:
      - "give it longer, as in --limit 120; 0 waits for all images"
      - "if it never ends, update the driver, or add {own-target|the device's target} to the profile"
    explain: A large image can take minutes to compile. Until one has been built, nothing is known.
    evidence: reproduced

  - code: kernel-unfit-for-device
    summary: "some kernels need an aspect or a sub-group size that the device lacks"
    fix:
      - "choose another device with ONEAPI_DEVICE_SELECTOR"
      - "if the program asks the device first and never launches these kernels there, nothing need be done"
    explain: |
      The usual needs are fp64, fp16, 64-bit atomics, and a reqd_sub_group_size or reqd_work_group_size.
      This is an error for a program's own kernels, and a warning for a library's, which are mostly
      written for many devices.
    evidence: reproduced

  - code: adapter-does-not-load
    summary: "an adapter of the SYCL runtime does not load"
    cause: "The runtime reaches each kind of device through an adapter library, and passes over one that fails without a word."
    fix:
      - "put the folder of {library} on LD_LIBRARY_PATH; oneAPI's setvars.sh does so for libumf and libhwloc"
      - "take the adapters, libur_loader and libsycl from one release"
    explain: |
      Since oneAPI 2025.0 every adapter needs libumf, which is a package of its own (intel-oneapi-umf;
      umf on conda-forge and PyPI), and that may need hwloc.
    evidence: fix-tried

  - code: adapter-missing
    summary: "the SYCL runtime has no adapter for this machine's devices"
    fix:
      - "install libur_adapter_{adapter|NAME}.so.0 of the same release beside libur_loader"
      - "for NVIDIA and AMD, use Codeplay's plugin up to oneAPI 2025.2, or build the adapter from Unified Runtime's source"
    explain: |
      oneAPI 2025.3 can compile for NVIDIA and AMD GPUs, but ships no adapter to run on them.
    evidence: fix-tried

  - code: driver-missing
    summary: "no driver offers a device"
    fix:
      - "for a GPU, install the vendor's compute driver (Intel: libze-intel-gpu1 and intel-opencl-icd); a container needs /dev/dri"
      - "for the CPU: {install:opencl-cpu-runtime}"
    explain: |
      OpenCL drivers are found through the files in /etc/OpenCL/vendors, or OCL_ICD_FILENAMES.
    evidence: reproduced

  - code: driver-broken
    summary: "a driver crashes or hangs when the runtime looks for devices"
    fix:
      - "hide one backend at a time, as in ONEAPI_DEVICE_SELECTOR=opencl:cpu, and update or remove the driver at fault"
    explain: |
      Every SYCL program would meet the same. Old files in /etc/OpenCL/vendors are a common cause.
    evidence: fix-tried

  - code: device-hidden
    summary: "a variable hides the device"
    fix: ["unset {variable|the variable}"]
    explain: sycl-cc has asked the runtime again without the variable, and found a device then.
    evidence: fix-tried

  - code: device-not-permitted
    summary: "you may not open the GPU's device file"
    fix: ["join the group that owns {file|the file}, usually render, and log in again"]
    explain: In a container, pass the device and that group's number, as in --device /dev/dri --group-add.
    evidence: reported

  - code: run-unchecked
    summary: "--check-run cannot follow this file"
    fix: ["name a program or a shared library that uses SYCL, or the folder of a Python environment"]
    explain: |
      For a script, name the program or the environment that it starts.
