# What --check-run knows of the SYCL runtime.

loader: /lib64/ld-linux-x86-64.so.2
# Libraries of which a process must have one release only, by the name before .so.
single-libraries: [libsycl, libur_loader, libmkl_core, libmkl_sycl_blas, libumf]
# A missing symbol counts if it is one of these. Others may come from the program that loads a library.
own-symbols: '^(?:_ZNK?4sycl|_ZNK?2cl4sycl|__sycl_|ur[A-Z]|umf[A-Z]|mkl_|_ZN6oneapi|dnnl_)'

# Each is taken away in turn, to see whether a device then appears.
hiding-variables: [ONEAPI_DEVICE_SELECTOR, ZE_AFFINITY_MASK, CUDA_VISIBLE_DEVICES, HIP_VISIBLE_DEVICES,
                   ROCR_VISIBLE_DEVICES, OCL_ICD_VENDORS, OCL_ICD_FILENAMES, UR_ADAPTERS_FORCE_LOAD,
                   UR_ADAPTERS_SEARCH_PATH, ZE_ENABLE_ALT_DRIVERS, SYCL_DEVICE_ALLOWLIST, SYCL_DEVICE_FILTER]
# A selector with an entry that is not BACKEND:DEVICE, which ends a program when it starts.
malformed-selector: '^ONEAPI_DEVICE_SELECTOR=(?:.*;)?[^:;]+(?:;|$)'
# Shown too, since a maintainer will ask.
other-variables: [LD_LIBRARY_PATH, LD_PRELOAD, SYCL_PROGRAM_*, SYCL_USE_*, SYCL_UR_*, CL_CONFIG_*, IGC_*,
                  ZE_FLAT_*, CMPLR_ROOT, CONDA_PREFIX]

# The device files that a user must be able to open, below /dev.
device-files: [dri/renderD*, kfd, nvidiactl]

# Libraries that choose among their kernels by the device, so that one without an image is no fault.
choosing-libraries: [libmkl_*, libonemkl*, libonemath*, libdnnl*, libccl*, libonedal*]
# The runtime's adapters, by a pattern whose group is their name; and the libraries that open drivers.
adapter: '^lib(?:ur_adapter|pi)_(\w+)\.so'
driver-loaders: [libOpenCL.so*, libze_loader.so*]
# An adapter lacks one of these on each machine without that vendor's driver, and rightly.
vendor-libraries: [libze_loader.so*, libcuda.so*, libamdhip64.so*, libnvidia-ml.so*]

# The functions of libsycl that the twin calls, each by a pattern for its symbol. Without one of
# them, but for is_compatible, no image can be tried.
roles:
  register_images: '^__sycl_register_lib$'
  get_devices: '6device11get_devicesE'
  default_device: '(?:sycl|_V1)6deviceC1Ev$'
  backend: '(?:sycl|_V1)6device11get_backendEv$'
  is_gpu: '(?:sycl|_V1)6device6is_gpuEv$'
  is_cpu: '(?:sycl|_V1)6device6is_cpuEv$'
  name: '(?:sycl|_V1)6device\d+get_info(?:_impl)?I(?:NS0_4info6device4nameE|LNS0_4info6deviceE4139E)'
  version: '(?:sycl|_V1)6device\d+get_info(?:_impl)?I(?:NS0_4info6device7versionE|LNS0_4info6deviceE4143E)'
  context: '7contextC1ERKNS0_6deviceERKNS0_13property_listE$'
  kernel_ids: '(?:sycl|_V1)14get_kernel_idsEv$'
  kernel_name: '9kernel_id8get_nameEv$'
  is_compatible: '13is_compatibleERKSt6vectorINS0_9kernel_id'
  bundle: '22get_kernel_bundle_implE.*6device.*9kernel_id.*12bundle_stateE$'
  kernel: '19kernel_bundle_plain10get_kernelERKNS0_9kernel_idE$'
# The value of info::device_type::all, by the number in libsycl's soname.
all-devices: {"<8": "0xFFFFFFFF", ">=8": "2"}
# These releases launch the last of a kernel's images for NVIDIA or AMD, whatever the GPU is.
takes-last-image: "<9"
# What a program that needs a symbol with this pattern may choose: a device of one type, or any.
selectors:
  gpu: '14gpu_selector_v|12gpu_selectorE$'
  cpu: '14cpu_selector_v|12cpu_selectorE$'
  any: 'default_selector|6deviceC[12]Ev$|11get_devicesE|7contextC[12]ERKNS0_13property_listE'

# `number` is that of sycl::backend. A GPU of a backend runs images of its `family`. With `jit` it
# can compile spir64, and `present` is a file that shows such a GPU. `version` is a pattern for the
# version that a GPU gives, from whose groups `device` makes its name.
backends:
  - {name: host, number: 0}
  - {name: opencl, number: 1, family: spir64_gen, cpu-family: spir64_x86_64, jit: true,
     version: '^(?<ip>\d+\.\d+\.\d+)$', device: "{ip}"}
  - {name: level_zero, number: 2, family: spir64_gen, jit: true, version: '^(?<ip>\d+\.\d+\.\d+)$', device: "{ip}"}
  - {name: cuda, number: 3, family: nvptx64, present: /dev/nvidiactl,
     version: '(?<major>\d+)\.(?<minor>\d+)', device: "sm_{major}{minor}"}
  - {name: hip, number: 6, family: amdgcn, present: /dev/kfd, version: '(?<name>gfx\w+)', device: "{name}"}
