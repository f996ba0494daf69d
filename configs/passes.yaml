# When a device pass may be shared or skipped. A list of what is known or plain says what is
# allowed, so what is missing from it costs only time. `target-words` is the other way round: what is
# missing there can cost a message of a skipped pass. Options are those of `clang -cc1`.

# The front ends that are known to pass the self-test, by the digest that `sycl-cc --doctor --json`
# gives. The test suite runs it on each of them. Any other is tested where it is used.
passed:
  a8ff3f08a67cfebb3451c323c034a7be: icpx 2022.2.0
  7ad5e75c9ac24209501039e926a35915: icpx 2024.2.1
  ee9b1506458341479666c35e7366c3f9: icpx 2025.1.0
  2da92711298d01959c2aa819a39ce3c4: icpx 2025.3.2
# The self-test compiles each of these, with its options, under `verify`. At least so many of the
# three passes must take the shortcut, or the test has shown nothing.
self-test:
  - {source: self-test/kernels.cpp, options: [-O2, -g], shared: 1}
  - {source: self-test/handler.cpp, options: [-O0]}
  - {source: self-test/attributes.cpp, options: [-O3, -Wall], shared: 1}
  - {source: self-test/plain.cpp, options: [-O2], skipped: 3}
# A compile starts the self-test only after a pass that took this long, and not if its source, its
# output or its folder is that of a configure check.
self-test-after-milliseconds: 1000
configure-checks: ["*/CMakeTmp/*", "*/CMakeScratch/*", "*/CompilerId*", "*/cmTC_*", "*/conftest*",
                   "*/meson-private/*", "*/.sconf_temp/*", "*/.conf_check_*"]

# These affect the targets alike, and write no file. A name that ends in = takes any value. Options
# that the compiler passed to the self-test are known too.
known-flags: [
  --compress-debug-sections=, -MP, -Qn, -clear-ast-before-backend, -complex-range=,
  -debug-info-kind=, -debugger-tuning=, -disable-free, -disable-llvm-verifier, -discard-value-names,
  -dwarf-version=, -emit-llvm-bc, -emit-llvm-uselists, -faddrsig, -faligned-allocation,
  -faltmathlib=, -fansi-escape-codes, -fapply-global-visibility-to-externs, -fapprox-func,
  -fbracket-depth=, -fchar8_t, -fclang-abi-compat=, -fcolor-diagnostics, -fconstexpr-depth=,
  -fconstexpr-steps=, -fcoverage-compilation-dir=, -fcoverage-prefix-map=,
  -fcuda-allow-variadic-functions, -fcuda-is-device, -fcxx-exceptions, -fdata-sections,
  -fdebug-compilation-dir=, -fdebug-info-for-profiling, -fdebug-prefix-map=,
  -fdeclare-spirv-builtins, -fdenormal-fp-math=, -fdeprecated-macro, -fdiagnostics-absolute-paths,
  -fenable-sycl-dae, -fexceptions, -ffast-math, -ffine-grained-bitfield-accesses,
  -ffinite-math-only, -ffp-contract=, -ffp-exception-behavior=, -ffunction-sections,
  -fgnuc-version=, -fgpu-rdc, -fhalf-no-semantic-interposition, -fheinous-gnu-extensions,
  -fhonor-nan-compares, -fintel-advanced-optim, -fintel-compatibility,
  -fintel-compatibility-disable=, -fintel-libimf-allowed, -fintel-libirc-allowed,
  -floopopt-pipeline=, -fmacro-backtrace-limit=, -fmacro-prefix-map=, -fmath-errno,
  -fmessage-length=, -fnative-half-type, -fno-builtin, -fno-caret-diagnostics,
  -fno-delete-null-pointer-checks, -fno-diagnostics-show-option, -fno-dwarf-directory-asm,
  -fno-gpu-rdc, -fno-implicit-modules, -fno-inline, -fno-offload-fp32-prec-div,
  -fno-offload-fp32-prec-sqrt, -fno-offload-use-alloca-addrspace-for-srets, -fno-operator-names,
  -fno-plt, -fno-rounding-math, -fno-rtti, -fno-show-column, -fno-signed-char, -fno-signed-zeros,
  -fno-sycl-early-optimizations, -fno-sycl-force-inline-kernel-lambda,
  -fno-sycl-id-queries-fit-in-int, -fno-sycl-unnamed-lambda, -fno-system-debug,
  -fno-threadsafe-statics, -fno-unroll-loops, -fno-verbose-asm, -fopenmp-late-outline,
  -fopenmp-threadprivate-legacy, -freciprocal-math, -frounding-math, -fsized-deallocation,
  -fskip-odr-check-in-gmf, -fsycl-disable-range-rounding, -fsycl-id-queries-fit-in-int,
  -fsycl-instrument-device-code, -fsycl-int-footer=, -fsycl-int-header=, -fsycl-is-device,
  -fsycl-optimize-non-user-code, -fsycl-range-rounding=, -fsycl-unique-prefix=,
  -fsycl-unnamed-lambda, -fsycl-use-main-file-name, -ftemplate-backtrace-limit=, -ftemplate-depth=,
  -ftls-model=, -funroll-loops, -funsafe-math-optimizations, -funwind-tables=, -fveclib=,
  -fvisibility-inlines-hidden, -fvisibility=, -fwrapv, -fwrapv-pointer, -gno-column-info,
  -mconstructor-aliases, -menable-no-infs, -menable-no-nans, -menable-unsafe-fp-math,
  -mframe-pointer=, -mlong-double-64, -mreassociate, -no-integrated-as, -pedantic, -pedantic-errors,
  -pic-is-pie, -pthread, -relaxed-aliasing, -std=, -sycl-std=, -sys-header-deps,
  -target-sdk-version=, -vectorize-loops, -vectorize-slp, -w]
known-prefixes: [-D, -I, -O, -U, -W]
# Their value is the next word.
known-options: [
  -D, -I, -MT, -U, -aux-target-cpu, -aux-target-feature, -aux-triple, -dependency-file, -dumpdir,
  -dwarf-debug-flags, -fbracket-depth, -fconstexpr-depth, -fconstexpr-steps, -fdiagnostics-format,
  -ferror-limit, -fmacro-backtrace-limit, -fsycl-default-sub-group-size, -ftemplate-backtrace-limit,
  -ftemplate-depth, -full-main-file-name, -fvisibility, -idirafter, -imacros, -include,
  -internal-externc-isystem, -internal-isystem, -iquote, -isysroot, -isystem, -c-isystem,
  -cxx-isystem, -objc-isystem, -objcxx-isystem, -main-file-name, -mlink-builtin-bitcode,
  -mrelocation-model, -o, -pic-level, -record-command-line, -resource-dir, -stack-protector,
  -stack-protector-buffer-size, -target-cpu, -target-feature, -triple]
# The values of -mllvm.
known-llvm-options: [
  -amdgpu-internalize-symbols, -disable-hir-generate-mkl-call, -disable-hir-vec-dir-insert,
  -enable-gvn-hoist, -enable-memcpyopt-without-libcalls, -enable-o0-vectorization=false,
  -intel-abi-compatible=true, -loopopt=1, -sycl-opt, -treat-scalable-fixed-error-as-warning,
  -vplan-driver-hir=false, -vplan-driver=false]

# What turns a pass into a scan. Text that holds the time would differ from pass to pass.
scan-options: [-E, -dD, -Werror=date-time]
# The compiler's own headers, among the files in the folders that it searches unasked.
own-headers: ["*/include/sycl/*", "*/include/CL/*", "*/lib/clang/*/include/*", "*/opt/compiler/include/*"]

# Sharing. The self-test compares these triples.
alike-triples: [spir64-unknown-unknown, spir64_x86_64-unknown-unknown, spir64_gen-unknown-unknown]
# With this in the integration header, a kernel takes a kernel_handler. Its specialization constants
# are native for `native-triples`, and emulated for the others.
handler-sign: kind_specialization_constants_buffer
native-triples: [spir64-unknown-unknown]
# This metadata holds an offset into the text, for messages. In icpx 2024.2 and 2025.1 every
# function has it, and in other releases inline assembly and a few attributes do.
offset-metadata: srcloc

# Skipping. Text is plain C++ if it has no other attributes and directives than these. Underscores
# around an attribute do not count, and a scope such as gnu:: counts as a name.
plain-attributes: [
  _Clang, abi_tag, access, aligned, alloc_align, alloc_size, always_inline, artificial, carries_dependency,
  clang, cold, const, convergent, deprecated, fallthrough, flatten, format, format_arg, gnu,
  gnu_inline, hot, leaf, lifetimebound, likely, malloc, may_alias, maybe_unused, mode,
  no_unique_address, nodebug, nodiscard, noinline, nonnull, noreturn, nothrow, packed, pure,
  returns_nonnull, returns_twice, sentinel, unlikely, unused, visibility, warn_unused_result,
  warning, error, ext_vector_type, externally_visible, pipe]
plain-directives: ["#pragma GCC visibility *", "#pragma * diagnostic push", "#pragma * diagnostic pop",
                   "#pragma * diagnostic ignored *"]
# The compiler's own headers may also give this one to a function.
device-attribute: sycl_device
# Builtins, and the namespace whose types the compiler knows. The user's files must have none.
device-words: [sycl, "__*sycl*", "__spirv*", "__builtin_intel*"]
# The -W options that turn on no warning; those that the driver itself gives to device passes; and
# the options that the host pass must have alike.
quiet-options: [-Wno-*, -Werror, -Wfatal-errors]
device-warning-options: [-Wspir-compat, -Wno-sycl-strict, -Werror=atomic-alignment]
checking-options: ["-W*", -w, "-pedantic*", "-std=*", "-f*exceptions", "-f*rtti", "-f*char*",
                   "-fconstexpr-*", "-ftemplate-*", "-f*operator-names", "-f*extensions"]
# Words whose meaning or outcome may depend on the target, and those among them that do not.
target-words: ["__*", "_Float*", _BitInt, static_assert, _Static_assert, register, va_list]
portable-words: [__null, __func__, __FUNCTION__, __PRETTY_FUNCTION__, __extension__, __restrict,
                 __restrict__, __attribute__, __errno_location, __assert_fail, __builtin_expect,
                 __builtin_offsetof, __builtin_unreachable, __builtin_printf, __builtin_puts,
                 __builtin_inff, __builtin_nanf, __builtin_huge_val, __builtin_FILE, __builtin_LINE]

# Hints in a source's own text, which decide no result. With the first, no scan tries to skip its
# pass. With the second, its unique prefix comes from its text at the first attempt.
sycl-hints: ["sycl::", sycl.hpp]
prefix-hints: [device_global, specialization_id, host_pipe]
