name: spir64_x86_64
title: x86-64 CPUs, ahead of time
triple: spir64_x86_64
bundle: spir64_x86_64-unknown-unknown
spellings: [spir64_x86_64, x86_64, spir64_x86_64-*]
takes-xs: true
filters-by-aspect: true
refuses-xs: {option: -device, code: xs-device-reaches-cpu}
bare-options: {own: [-march=*, --march=*, --bo=*, -bo=*], build-options: [-cl-*], through: ["--bo={options}"]}
# An image's ELF flags give the level of instructions that it needs, and these options choose one.
image-levels: {-march=sse4.2: 1, -march=avx: 2, -march=avx2: 3, -march=avx512: 4}
exclusive-options: [-march=]
# Objects do not record their -march, and a link that nobody steered must run on any machine.
inferred-options: [-march=sse4.2]
tools:
  - name: opencl-aot
    step: x86_64 compiler
    cost: 200
    missing: opencl-aot-missing
    version: {args: [--version], pattern: 'version (\S+)'}
    variables: [OCL_ICD_*, OPENCL_VENDOR_PATH, CL_CONFIG_*, VOLCANO_*]
    watch: [/etc/OpenCL/vendors, "{root}/etc/OpenCL/vendors", "{env:OCL_ICD_VENDORS}"]
    # It looks for the runtime first and at its input second, so "empty file" means all is well.
    probe:
      args: [--device=cpu, probe.spv]
      input: ""
      passes: 7
      failures:
        - status: [14, 23]
          code: opencl-cpu-runtime-missing
          says: needs Intel's OpenCL CPU runtime behind opencl-aot, and there is none
    exits:
      5: no input
      6: unreadable input
      7: empty input
      9: unknown input format
      11: unknown CPU architecture
      12: no CPU device
      14: no Intel CPU runtime
      23: no OpenCL platform
      245: the build failed
    status-lines: ['^(?:Platform|Device) name: ', '^Driver version: ', '^Device \w+ (?:name|version): ', '^Setting target CPU architecture',
                   '^OpenCL program (?:was|binary file was) successfully', '^Using (?:build|compile) options', '^(?:Compilation|Linking|Device build) (?:started|done)$',
                   '^Kernel "\S+" was (?:not |successfully )vectorized', '^Options used by backend compiler', '^Done\.$']
    experiments:
      - {says: without debug information, strips-debug: true, without: '(?<![^\s=])-g(?!\S)',
         flag: -Xsycl-target-frontend -g0}
      - {says: with optimisation, without: -cl-opt-disable, flag: -O2}
      - {says: without the backend's optimisation, value: --bo=-cl-opt-disable,
         flag: "-Xsycl-target-backend={target} --bo=-cl-opt-disable"}
    output: [-o=, -o]
    cache:
      code-suffixes: [spv]
      # The runtime measures the machine through these, so each machine builds the sample.
      machine-files: [/sys/*, /proc/*]
      sample:
        args: [--device=cpu, -march=sse4.2, -o=probe.out, probe.spv]
        # kernel void k(global ulong *out) { size_t i = get_global_id(0); out[i] = i * i; }
        input: 07230203 10000 0 f 0 20011 4 20011 6 20011 b 3000e 2 2 5000f 6 1 6b 2 40047 2 b 1c 30047 2 16
          20013 3 40015 4 40 0 40017 5 4 3 40020 6 1 5 40020 7 5 4 40021 8 3 7 4003b 6 2 1
          50036 3 1 0 8 30037 7 9 200f8 a 4003d 5 b 2 50051 4 c b 0 50046 7 d 9 c 50084 4 e c c 3003e d e
          100fd 10038
      # ocl-icd takes a library in the first variable, and the Khronos loader in the second.
      # The first overrides the third.
      driver: libintelocl.so*
      driver-variables: &vendors [OCL_ICD_VENDORS, OCL_ICD_FILENAMES, OPENCL_VENDOR_PATH]
      local-variables: *vendors
      loads: [libintelocl*]
      host-cpu-unless: [-march=*, --march=*]
      bypass-variables: [CL_CONFIG_DUMP*, VOLCANO_LLVM_OPTIONS]
