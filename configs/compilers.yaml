# What sycl-cc knows of compilers. Versions are on oneAPI's scale throughout.

# C++ driver: its C driver. In order of preference within one folder.
drivers: {icpx: icx, dpcpp: icx, clang++-dpcpp: clang-dpcpp, dpclang++: dpclang, clang++: clang}
# Searched after PATH. Of several matches the last in sort order comes first.
folders: ["{env:CMPLR_ROOT}/bin", "{env:CMPLR_ROOT}/linux/bin",
          "{env:ONEAPI_ROOT}/compiler/*/bin", "{env:ONEAPI_ROOT}/compiler/*/linux/bin",
          "{env:CONDA_PREFIX}/bin", "{env:DPCPP_HOME}/llvm/build/bin",
          /opt/intel/oneapi/compiler/*/bin, /opt/intel/oneapi/compiler/*/linux/bin,
          "{env:HOME}/intel/oneapi/compiler/*/bin", /opt/dpcpp/bin, /opt/sycl/bin,
          /usr/lib/dpcpp*/bin, "{env:HOME}/.local/share/sycl-cc/toolchain/icpx-20*/bin"]
# A first argument with such a name is the compiler, and we are its launcher.
launched: ["*icpx*", "*icx*", "*dpcpp*", "*clang*", "*c++*", "*g++*", "*gcc*", "*cc", "*cxx"]

flavours:
  - name: oneAPI
    banner: 'oneAPI DPC\+\+/C\+\+ Compiler (?<release>[\d.]+)'
    hidden-options: {file-variable: ICPXCFG, before: __INTEL_PRE_CFLAGS, after: __INTEL_POST_CFLAGS}
    # Packages under lib/cmake that look for SYCL beside the compiler.
    cmake-packages: [IntelSYCL, IntelDPCPP]
    # Links that need a shared library from the compiler's folder even without -fsycl.
    runtime-options: [-shared, -shared-intel, -lsycl, -qopenmp, -fiopenmp, -lsvml, -limf, -lintlc]
    # What a compiler builds is read from its own plan. Where that says nothing, the tables by version
    # here and in targets/families may stop a build, but only for these releases.
    tried: "<=2025.3"
  - name: open-source DPC++
    banner: '(?:Intel SYCL compiler|DPC\+\+ compiler) (?<release>[\d.]+)?|clang version.*intel/llvm'
    # A build that calls itself plain clang shows what it is in its plan.
    plan: -fsycl-int-header
    runtime-options: [-lsycl]
    versions-by-release: {"6.0": "2025.0", "6.1": "2025.1", "6.2": "2025.2", "6.3": "2025.3",
                          "7.0": "2026.0", "7.1": "2026.1", ">=7.2": "2026.2"}
    # For a banner without a release. One clang version spans several, so this is a guess.
    versions-by-clang: {"<=15": "2022.2", "<=17": "2023.2", "18": "2024.0", "19": "2024.2",
                        "20": "2025.1", "21": "2025.3", ">=22": "2026.0"}
    translate: icpx-flags.yaml

# The banners of compilers that are certainly not DPC++, once no flavour has claimed them.
foreign: clang version|Free Software Foundation
library-folders: [lib, lib64]
loader-folders: [/lib, /lib64, /usr/lib, /usr/lib64]
system-library-folders: [/usr/lib/x86_64-linux-gnu, /usr/lib64, /usr/lib, /usr/local/lib64,
                         /usr/local/lib]
# Hardening that the pass of some target refuses, and that we then give to the host pass alone.
host-only-options: [-fcf-protection*, -fzero-call-used-regs=*]
# Options that name a program or a toolkit, which a file found through a source's folder may not add.
program-options: [-B*, --prefix*, "--*-path*", "-f*plugin*", -fsycl-host-compiler*, -fuse-ld=*/*,
                  --config*, "@*", --gcc-*, "*-load", "-W*plugin*", -specs*]
# The programs that decide what is out of date in a build folder.
build-tools: [make, gmake, ninja*, samu]
# Whether a source uses SYCL. Besides the compiler's own macros with SYCL in their names, these show
# it: the macros that it does not predefine, attributes and builtins.
sycl-names: [
  SYCL_EXTERNAL, __DPCPP_SYCL_EXTERNAL, CL_SYCL_LANGUAGE_VERSION, sycl_kernel, sycl_kernel_entry_point,
  sycl_device, sycl_device_only, sycl_external, sycl_global_var, sycl_special_class, sycl_explicit_simd,
  __sycl_detail__, device_indirectly_callable, device_has, reqd_sub_group_size, reqd_work_group_size,
  kernel_args_restrict, __builtin_sycl_unique_stable_name, __builtin_sycl_unique_stable_id,
  __builtin_sycl_mark_kernel_name]
# With one of these, or with any -fsycl- option, a command means SYCL.
sycl-options: [--offload-*, -foffload-*, --cuda-*, --rocm-*, -Xarch_*, -Xcuda-*, -Xspirv-*,
               -Xdevice-post-link*, -Xoffload-*, -ftarget-*, "-f*-device-code*", -nogpulib]
# What makes the compiler only read a source for that test, and what must not be passed to it,
# also after -Xclang.
sycl-test-options: [-fsyntax-only, -Xclang, -Eonly, -Xclang, -sys-header-deps, -w, -ferror-limit=0,
                    -fno-color-diagnostics, -fno-caret-diagnostics, -fmessage-length=0]
sycl-test-drops: ["-M*", "-Wp,-M*", "--write-*", "-save-temps*", "--save-temps*", -v, "-###", -H, -dM, -dD,
                  "*serialize-diagnostics*", -gen-cdb-*, -ftime-*, -fdiagnostics-*, -Wfatal-errors,
                  -emit-pch]
aliases-since: ">=2024.0"
# Targets that the compiler knows and that need nothing from us.
other-targets: [spir, spir-*, spirv32*, spirv64*, spir64_fpga*, native_cpu]
# Never hold a project's kernels, and are slow to read.
runtime-libraries: [c, m, dl, rt, pthread, gcc, gcc_s, gcc_eh, stdc++, svml, irng, imf, irc, irc_s,
                    sycl, sycl-devicelib-host]

object-caches:
  - name: ccache
    # The variable that lists further files for its key.
    extra-files: CCACHE_EXTRAFILES
    # What prints its configuration, and what shows the user's own files there, which we keep.
    show-config: [--show-config]
    own-extra-files: 'extra_files_to_hash = (.+)'
    # In front of sycl-cc: whether it runs us with -E for its key; and what shows in its configuration
    # that it compiles that text, that it keys on the depfile instead, and that never-cached.h might not
    # stop it then.
    asks-for-text: true
    compiles-text: 'run_second_cpp = false'
    keys-on-depfile: 'depend_mode = true'
    overlooks-header: 'sloppiness = .*time_macros|ignore_headers_in_manifest = \S'
  - {name: buildcache, extra-files: BUILDCACHE_HASH_EXTRA_FILES}
  - {name: sccache, extra-files: SCCACHE_EXTRAFILES, asks-for-text: true}
