name: amdgcn
title: AMD GPUs
triple: amdgcn-amd-amdhsa
bundle: amdgcn-amd-amdhsa
spellings: [amdgcn-*]
shorthands: [amdgcn]
spill-unit: registers
alias-prefix: amd_gpu_
device-options: [--offload-arch=]
several-devices: ">=2025.3"
device-needed: amdgpu-arch-not-given
device-patterns: ["gfx[0-9]*"]
devices: {gfx900: ~, gfx906: ~, gfx908: ~, gfx90a: ~, gfx942: ~, gfx950: ~, gfx1030: ~, gfx1100: ~,
          gfx1101: ~, gfx1102: ~, gfx1150: ~, gfx1151: ~, gfx1200: ~, gfx1201: ~}
device-since: {gfx950: ">=2025.1"}
# 90010 is gfx90a: two decimal digits for each hex digit of the name.
detect: {files: class/kfd/kfd/topology/nodes/*/properties, device: "gfx{major}{hex:minor}{hex:step}",
         pattern: '^gfx_target_version (?<major>\d+)(?<minor>\d\d)(?<step>\d\d)$'}
libspirv: [lib/clc/*libspirv-amdgcn*, share/clc/*libspirv-amdgcn*,
           lib/clang/*/lib/libclc/*libspirv-amdgcn*, lib/clang/*/lib/amdgcn*/libspirv*]
toolkit:
  name: the ROCm device libraries
  missing: rocm-device-libs-missing
  options: [--rocm-device-lib-path=, --hip-device-lib-path=, --rocm-path=]
  setting: rocm-path
  variables: [HIP_DEVICE_LIB_PATH, ROCM_PATH]
  folders: [/opt/rocm, /opt/rocm-*, "{env:CONDA_PREFIX}", /usr/lib/x86_64-linux-gnu, /usr/lib64,
            /opt/rocm/core-*, /usr/lib/llvm-*/lib/clang/*, /usr/lib/clang/*]
  under: [., amdgcn/bitcode, lib/amdgcn/bitcode, lib/llvm/amdgcn/bitcode,
          lib/llvm/lib/clang/*/lib/amdgcn/bitcode]
  marker: ocml.bc
  in-plan: '"([^"]*)/ocml\.bc"'
  skipped-by: [-nogpulib, --no-offloadlib]
  device-file: {pattern: '^gfx(?<number>[\w-]+)', name: "oclc_isa_version_{number}.bc", code: rocm-unknown-arch}
  code-object:
    versions: {"<2025": 4, "<2025.3": 5, ">=2025.3": 6}
    oldest: 4
    file: "oclc_abi_version_{version}00.bc"
    option: -mcode-object-version=
    lacking: 'for ABI version (\d+)'
    code: rocm-abi-too-old
tools:
  - name: lld
    step: amdgcn-link
    cost: 100
    missing: amd-lld-missing
    version: {args: [-flavor, gnu, --version], pattern: 'LLD (\S+)'}
    probe: {args: [-flavor, gnu, --version]}
    exits: {1: the link failed}
    device-option: -plugin-opt=mcpu=
    output: [-o]
    cache:
      requires: [elf64_amdgpu]
      bypass-options: ["*save-temps*", "-l*", "-L*", "--library*", "*-Map*", "*opt-remarks*", "*dwo_dir*", "@*"]
