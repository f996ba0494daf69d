name: spir64_gen
title: Intel GPUs, ahead of time
triple: spir64_gen
bundle: spir64_gen-unknown-unknown
spellings: [spir64_gen, spir64_gen-*]
takes-xs: true
leaves-imports: true
bare-options:
  own: [-options, -internal_options, -device_options, -revision_id, -exclude_ir, -q, -qq]
  build-options: [-ze-*, -cl-*, -vc-*, -ftarget-*]
  through: [-options, "{options}"]
spill-unit: bytes
alias-prefix: intel_gpu_
# One front-end pass serves the whole list, which is given at the link.
device-list: -device
device-needed: ocloc-device-not-given
device-patterns: ["[a-z][a-z][a-z]", "[a-z][a-z][a-z][-_]*", "dg[0-9]*", "xe[0-9_-]*", "gen[0-9]*",
                  tgllp, icllp, "0x*", "[0-9]*.[0-9]*"]
# Name: IP version, which is how images record their device.
devices:
  tgllp: 12.0.0
  rkl: 12.1.0
  adl-s: 12.2.0
  adl-p: 12.3.0
  adl-n: 12.4.0
  dg1: 12.10.0
  acm-g10: 12.55.8
  acm-g11: 12.56.5
  acm-g12: 12.57.0
  pvc: 12.60.7
  pvc-vg: 12.61.7
  mtl-u: 12.70.4
  mtl-h: 12.71.4
  arl-h: 12.74.4
  bmg-g21: 20.1.0
  bmg-g31: 20.2.0
  lnl-m: 20.4.4
  ptl-h: 30.0.4
  ptl-u: 30.1.0
  wcl: 30.3.1
  nvl-s: 30.4.4
  nvl-u: 30.5.4
  nvl-p: 35.10.4
  cri: 35.11.0
# The other GPUs on which Intel's driver accepts a device's image.
runs-on: {acm-g10: acm-g11 acm-g12, mtl-u: mtl-h, bmg-g21: bmg-g31 lnl-m, ptl-h: ptl-u wcl nvl-s nvl-u}
# Aliases that the driver records, and hands to ocloc, under another name.
alias-synonyms: {bxt: apl, icl: icllp, jsl: ehl, tgl: tgllp, rpl-s: adl-s, dg2-g10: acm-g10,
                 dg2-g11: acm-g11, dg2-g12: acm-g12, mtl-s: mtl-u, arl-s: mtl-u, arl-u: mtl-u}
detect: {files: bus/pci/devices/*/uevent, device: "0x{id}",
         pattern: '(?s)PCI_CLASS=3\w{4}\n.*PCI_ID=8086:(?<id>\w+)'}
tools:
  - name: ocloc
    step: gen compiler
    cost: 1000
    missing: ocloc-missing
    folder-option: --ocloc-path=
    version: {args: [--version], pattern: '^(\d+\.\d+\S*)'}
    variables: [IGC_*, NEO_*, NEOReadDebugKeys, OverrideDefaultFP64Settings]
    # Compiling an empty SPIR-V module proves the tool, IGC and the devices at once.
    probe:
      args: [-spirv_input, -file, probe.spv, -device, "{devices|tgllp}", -output, probe.out, -output_no_suffix]
      input: 07230203 10000 0 1 0 20011 4 20011 5 20011 6 3000e 2 2
      failures:
        - output: Loading of IGC library has failed|IGC initialization failure
          code: igc-library-missing
          says: needs the IGC library behind ocloc, which ocloc cannot load
        - output: Cannot get HW Info|Failed to parse target|Could not determine device target
          code: ocloc-unknown-device
          says: names device {device}, which this ocloc does not know
          each-device: true
    exits:
      212: an invalid program
      223: unknown device
      224: the compiler crashed
      225: missing input
      226: bad command line
      245: the build failed
    status-lines: ['^Build succeeded(?: for : (?<device>\S+))?\.$', '^Compilation from IR - skipping loading of FCL$',
                   '^Auto-detected target based on ']
    # --version came in 2023.
    is-old: {args: [--version], prints: 'Invalid option|^2[23]\.', lacks: '^2[4-9]\.'}
    experiments:
      - {says: without debug information, strips-debug: true, without: '(?<!\S)-g(?!\S)',
         flag: -Xsycl-target-frontend -g0}
      - {says: with optimisation, without: -cl-opt-disable, flag: -O2}
      - {says: without the backend's optimisation, option: -options, value: -cl-opt-disable,
         flag: "-Xsycl-target-backend={target} '-options -cl-opt-disable'"}
      - {says: with the large register file, option: -options, value: -ze-opt-large-register-file,
         flag: "-Xsycl-target-backend={target} '-options -ze-opt-large-register-file'"}
    other-devices: [pvc, acm-g10]
    device-option: -device
    output: [-output]
    repairs:
      - code: ocloc-device-options-unsupported
        says: this ocloc has no -device_options, which the compiler adds for pvc
        compilers: ">=2024"
        caution: an ocloc this old also crashes on many kernels from this compiler, so update it
        when: {args: [compile, --help], prints: 'Usage: ocloc', lacks: device_options}
        from: ['^-device_options$', '^pvc$', '^-ze-intel-enable-auto-large-GRF-mode$']
        to: []
      - code: ocloc-alias-unknown
        says: this ocloc does not know xe_lpgplus_b0, the compiler's name for arl-h
        when: {args: [ids, xe_lpgplus_b0], lacks: Matched ids}
        from: ['^-device$', '^xe_lpgplus_b0$']
        to: [-device, arl-h]
    # `-device X,X` builds the member that X has in any list, so a list can be built in pieces.
    split-devices:
      list: '^[\w.-]+(,[\w.-]+)+$'
      built: '^(Build succeeded)'
      about-list: '^(Warning! -device_options set for non-compiled device.*\n)'
    cache:
      requires: [-output_no_suffix]
      code-suffixes: [spv]
      bypass-options: [-out_dir, -gen_file, -cpp_file, -options_name, -spv_only, "*-gline-tables-only*"]
      bypass-variables: [IGC_*Dump*, IGC_*Override*, NEOReadDebugKeys]
      loads: [libocloc*, libigc.*, libigdfcl.*, libiga64.*]
      local-variables: [NEO_CACHE_*]
