# What the runtime reports once it has a device. The codes are those of Unified Runtime, of its
# forerunner PI, of OpenCL and of Level Zero.
rules:
  - code: runtime-plugin-not-loaded
    decide: "sycl-cc --check-run PROGRAM"
    summary: "the SYCL runtime cannot load {library|an adapter or a driver}"
    cause: "It opens its adapters, and they their drivers, by name; one is not on the loader's path or is of another release."
    fix:
      - "put the compiler's lib folder on LD_LIBRARY_PATH, as setvars.sh does; a program that you ship needs the adapters too"
      - "install the GPU's driver with its loader (Intel: libze1 and libze-intel-gpu1); 'sycl-cc --check-run PROGRAM' shows what is missing"
    explain: |
      The adapters are libur_adapter_*.so since oneAPI 2025, and libpi_*.so before.
    hides: [no-device-available]
    evidence: reported
    match:
      - {text: "Failed to load plugin", pattern: 'plugin: (?<library>\S+)'}
      - {text: "failed to load adapter", pattern: 'adapter ''(?<library>[^'']+)'}
      - text: "cannot open shared object file"
        pattern: '(?<library>lib(?:pi_|ur_adapter|umf|ze_loader|ze_intel|hwloc)[\w.]*): cannot'
        unless: ['successfully loaded']
      - {text: "_UNINITIALIZED", generic: true, pattern: '(?:UR_RESULT|ZE_RESULT|PI)_ERROR_UNINITIALIZED'}
      - {text: "_NOT_FOUND", generic: true, pattern: '\((?:CL|PI_ERROR|UR_RESULT_ERROR)_(?:DEVICE|PLATFORM)_NOT_FOUND'}

  - code: device-out-of-resources
    decide: "dmesg | grep -iE 'i915|xe |amdgpu|xid' shows a fault or a hang, which is then the cause"
    summary: "the device lacks the memory or the registers for a kernel or an allocation"
    cause: "The data, a work-group's local memory or a kernel's private memory exceeds what the device or its driver allows."
    fix:
      - "use less memory or a smaller work-group, and check what else holds the device's memory"
      - "on a CPU, raise CL_CONFIG_CPU_FORCE_PRIVATE_MEM_SIZE (such as 16MB); on an Intel GPU, keep each allocation under 4 GB"
    explain: |
      Intel's GPU drivers also say this after a kernel has faulted or hung, and when they are too old
      for the runtime. If the sizes are small, update the driver, and look at dmesg.
    evidence: reported
    match:
      - text: "_OUT_OF_"
        generic: true
        pattern: '(?:CL|PI|PI_ERROR|UR_RESULT_ERROR|ZE_RESULT_ERROR)_OUT_OF_(?:RESOURCES|DEVICE_MEMORY|HOST_MEMORY)'
        seen: [sycl, SYCL, Native API, UR_RESULT, PI_ERROR, ZE_RESULT]

  - code: gpu-hang
    summary: "the GPU was reset under the program"
    cause: "A kernel ran for longer than the driver allows, or touched memory that is not its own."
    fix:
      - "split a long kernel into shorter ones, or raise the limit (Intel: /sys/class/drm/card*/engine/*/preempt_timeout_ms and heartbeat_interval_ms)"
      - "look for a stray access with -Xarch_device -fsanitize=address, or on the CPU device"
    explain: A GPU that also drives a display has the shortest limits. An old kernel driver can be the cause too.
    decide: "dmesg | grep -iE 'hang|reset|fault' tells a hang from a fault"
    hides: [device-out-of-resources]
    evidence: reported
    match:
      - {text: "GPU HANG", seen: &runtime [sycl, SYCL, UR_RESULT, PI_ERROR, ZE_RESULT, Native API, oneapi]}
      - {text: "Engine reset", seen: *runtime}
      - {text: "_DEVICE_LOST", generic: true, pattern: '(?:UR_RESULT|ZE_RESULT)_ERROR_DEVICE_LOST'}

  - code: work-group-size-invalid
    summary: "a kernel was launched with a work-group size that the device cannot run"
    cause: "It exceeds the device's or the kernel's limit, or does not divide the global size."
    fix:
      - "round the global size up to a multiple of the local size, and keep that within info::device::max_work_group_size"
    explain: |
      Many integrated GPUs allow 256 or 512 work-items, where code from CUDA assumes 1024.
    evidence: reported
    match:
      - {text: "_INVALID_WORK_GROUP_SIZE"}
      - {text: "Non-uniform work-groups are not supported"}
      - {text: "number of work-items in", pattern: 'cannot exceed'}

  - code: aspect-not-supported
    decide: "SYCL_UR_TRACE=2 PROGRAM shows the call that fails"
    summary: "the device lacks {aspect|a feature} that the program uses"
    fix:
      - "{if:sysman}set ZES_ENABLE_SYSMAN=1, which the query for free memory needs"
      - "choose another device with ONEAPI_DEVICE_SELECTOR, update its driver, or check device.has(aspect) first"
    explain: |
      Which aspects a device has depends on the backend too: OpenCL lacks some that Level Zero has.
    rank: 40
    evidence: reported
    match:
      - {text: "ZES_ENABLE_SYSMAN", pattern: '(?i)(?<sysman>error|what\(\)|exception).*ZES_ENABLE_SYSMAN'}
      - {text: "ext_intel_free_memory", pattern: '(?<sysman>does not have) the (?<aspect>ext_intel_free_memory)'}
      - {text: "Required aspect", pattern: 'aspect (?!fp64)(?<aspect>\w+) is not supported'}
      - {text: "_UNSUPPORTED_FEATURE", generic: true, pattern: '(?:UR_RESULT|ZE_RESULT|PI)_ERROR_UNSUPPORTED_FEATURE'}

  - code: jit-build-failed
    summary: "the device's driver could not compile a kernel when the program started"
    fix:
      - "update the GPU's driver to one as new as the compiler, and remove ~/.cache/neo_compiler_cache"
      - "build for that device ahead of time (SYCL_CC_PROFILE=native), which shows the driver's own message"
    explain: |
      The log does not say why. A driver that is older than the compiler is the commonest cause.
    last-resort: true
    evidence: reported
    match:
      - {text: "_BUILD_PROGRAM_FAILURE"}
      - {text: "_PROGRAM_BUILD_FAILURE"}
      - {text: "ZE_RESULT_ERROR_MODULE_BUILD_FAILURE"}
      - {text: "The program was built for", pattern: 'built for \d+ devices'}

  - code: gpu-driver-aborts
    summary: "Intel's GPU driver aborted in its own code"
    cause: "Its packages (the runtime, gmmlib and IGC) do not match each other or the kernel's driver, or it does not know this GPU."
    fix:
      - "remove the GPU compute packages, and install one matching set from one source"
    explain: |
      Mixing the distribution's packages with those of Intel's repository is the common way there.
    evidence: reported
    match:
      - text: "Abort was called at"
        near: ['(?:shared|opencl|level_zero/\w+)/source/|neo/runtime/']
        within: 2

  - code: python-build-mismatch
    summary: "{requester|the installed PyTorch} is not the build that this program needs"
    cause: "An extension for Intel GPUs fits one release of PyTorch, built for XPU, and installing another package often replaces that."
    fix:
      - "install the XPU build of torch and its extensions again, in one command and in the versions that go together"
    explain: |
      "pip list | grep -i 'torch\|intel'" shows the versions. That of an XPU build ends in +xpu.
    evidence: reported
    match:
      - text: "not compiled with XPU"
      - text: "is not linked with support for xpu"
      - text: "undefined symbol: "
        if: {requester: 'intel|xpu|ipex|ccl', missing: '^_ZNK?(?:5torch|3c10|2at|4c10d)'}

  - code: runtime-file-missing
    summary: "the SYCL runtime cannot read {file|one of its device libraries}"
    cause: "It loads these from the folder of libsycl when a kernel needs one."
    fix:
      - "copy the libsycl-*.spv files of the same release beside libsycl; a DPC++ built from source needs the project libdevice"
    explain: A program that is shipped with only the shared libraries lacks them.
    evidence: reported
    match:
      - {text: "Failed to load ", pattern: 'load \S*?(?<file>libsycl-[\w-]+\.spv)'}
