name: nvptx64
title: NVIDIA GPUs
triple: nvptx64-nvidia-cuda
bundle: nvptx64-nvidia-cuda
spellings: [nvptx64-*]
# The compiler takes plain nvptx64 as a target, but then ignores the backend options for it.
shorthands: [nvptx, nvptx64, nvptx-nvidia-cuda]
spill-unit: instructions
alias-prefix: nvidia_gpu_
# Each device has its own front-end pass and its own bundle.
device-options: [--offload-arch=, --cuda-gpu-arch=]
# The runtime launches the last image on every GPU, and only the oldest runs on all of them.
oldest-last: true
several-devices: ">=2025.3"
default-device: {"<2026": sm_50, ">=2026": sm_75}
default-dropped: cuda-default-arch-dropped
device-patterns: ["sm_[0-9]*"]
devices: {sm_50: ~, sm_60: ~, sm_61: ~, sm_70: ~, sm_75: ~, sm_80: ~, sm_86: ~, sm_87: ~, sm_89: ~,
          sm_90: ~, sm_90a: ~, sm_100: ~, sm_120: ~}
device-since: {sm_90a: ">=2025.1", sm_100: ">=2025.1", sm_120: ">=2025.3"}
detect: {command: [nvidia-smi, --query-gpu=compute_cap, "--format=csv,noheader"],
         pattern: '^(?<major>\d+)\.(?<minor>\d)', device: "sm_{major}{minor}"}
libspirv: [lib/clc/*libspirv-nvptx64*, share/clc/*libspirv-nvptx64*,
           lib/clang/*/lib/libclc/*libspirv-nvptx64*, lib/clang/*/lib/nvptx64*/libspirv*]
toolkit:
  name: the CUDA toolkit
  missing: cuda-toolkit-not-found
  options: [--cuda-path=]
  setting: cuda-path
  variables: [CUDA_PATH]
  beside-program: ptxas
  folders: [/usr/local/cuda, /usr/local/cuda-*, /usr/lib/cuda, "{env:CUDA_HOME}", /opt/cuda]
  under: [.]
  marker: nvvm/libdevice/libdevice*.bc
  in-plan: '"([^"]*)/nvvm/libdevice/libdevice[^"]*"'
  skipped-by: [-nocudalib, -nogpulib, --no-offloadlib]
tools:
  - name: ptxas
    step: ptxas
    cost: 100
    missing: cuda-toolkit-not-found
    version: {args: [--version], pattern: 'release ([\d.]+)'}
    variables: [PTXAS_*, CUDA_PTXAS_*]
    probe:
      args: [--gpu-name, "{device|sm_80}", --version]
      failures:
        - output: is not defined for option
          code: ptxas-unknown-arch
          says: names {device}, which the ptxas of this CUDA toolkit cannot build
          each-device: true
    exits: {255: the assembly failed}
    experiments:
      - {says: without debug information, without: '^(?:-g|-lineinfo|--dont-merge-basicblocks|--return-at-end)$',
         flag: -Xsycl-target-frontend -g0}
      - {says: without the backend's optimisation, value: -O0, without: '^-O[1-3]$', flag: -Xcuda-ptxas -O0}
    entry-option: --entry
    device-option: --gpu-name
    output: [--output-file, -o]
    cache: {code-suffixes: [s, ptx, img]}
  - name: fatbinary
    step: fatbinary
    missing: cuda-toolkit-not-found
    output: [--create]
    cache: {code-suffixes: [s, ptx, img]}
    repairs:
      - &image3
        code: fatbinary-image-option
        says: this CUDA's fatbinary has dropped --image, which the compiler still passes
        compilers: "<2026"
        always-strikes: true
        when: {args: ["--image=profile=sm_80,file=none"], prints: "Unknown option '-image'"}
        from: ['^--image=profile=sm_(?<sm>\w+),(?<file>.*)$']
        to: ["--image3=kind=elf,sm={sm},{file}"]
      - <<: *image3
        from: ['^--image=profile=compute_(?<sm>\w+),(?<file>.*)$']
        to: ["--image3=kind=ptx,sm={sm},{file}"]
