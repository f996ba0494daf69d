# When a front-end pass may use a precompiled header. Options are those of `clang -cc1`.
header: sycl/sycl.hpp
actions: [-emit-obj, -emit-llvm-bc]

# A warning from the headers would be lost, so it fails the build. Without timestamps clang leaves
# it to us to notice an edit, and we may touch our own prefix header.
build-options: [-emit-pch, -fpch-instantiate-templates, -fno-pch-timestamp, -Werror,
                -Wno-unknown-warning-option]

# Left out when precompiling, and so out of the key.
per-file-options: [-emit-obj, -emit-llvm-bc, -emit-llvm-uselists, -fsycl-int-header=*,
                   -fsycl-int-footer=*, -fsycl-unique-prefix=*, -fdebug-compilation-dir=*,
                   -fcoverage-compilation-dir=*, -object-file-name=*, -MP, -sys-header-deps,
                   -fcolor-diagnostics, -fmessage-length=*, -ftime-trace*, -cuid=*]
per-file-options-with-value: [-o, -main-file-name, -full-main-file-name, -dumpdir, -dependency-file,
                              -dependency-filter, -MT, -include-internal-header,
                              -include-internal-footer, -dwarf-debug-flags, -record-command-line]

declined-options: [
  # They put text before the source, or search for headers in ways that we do not follow.
  -include, -include-pch, -imacros, -iwithprefix*, -iwithsysroot, -ivfsoverlay, -F*, -fmodules*,
  -fmodule-*, -ftrigraphs,
  # They report on the headers, or on all that is declared in them.
  -H, --show-includes, -header-include-*, -Wsystem-headers, -femit-all-decls, -fcoverage-mapping,
  -fkeep-*, -load, -plugin*, -add-plugin,
  # Debug information would lack declarations of the headers, so the images would differ.
  -debug-info-kind=*,
  # They put kernels, or code of a second device compiler, into the headers themselves.
  -DSYCL_FALLBACK_ASSERT*, -fopenmp-targets=*, -fopenmp-is-*]

# May stand before sycl.hpp, besides #pragma once, conditions and macros.
harmless-directives: '^(warning|error|pragma\s+message|pragma\s+(clang|GCC)\s+diagnostic\s+(push|pop|ignored))\b'

# What is known of a macro that neither the command nor the source has set. Any other is undefined.
macros:
  defined: [__cplusplus, __linux__, __unix__, __GNUC__, __clang__, __has_include,
            SYCL_LANGUAGE_VERSION]
  undefined: [_WIN32, _WIN64, _MSC_VER, __APPLE__, __CYGWIN__, __MINGW32__, __CUDACC__, __NVCC__,
              __HIPCC__, __ADAPTIVECPP__, __ACPP__, __HIPSYCL__]
  # The compiler's own, those of standard headers that sycl.hpp does not include, and operators.
  undecided: [_*, linux, unix, SYCL_EXTERNAL, SYCL_*_VERSION, CL_SYCL_*, INTEL_*, SIG*, FE_*, PRI*,
              SCN*, "true", "false", not, compl]

# May come before sycl.hpp, because the order of standard headers does not matter.
standard-headers: [
  algorithm, any, array, atomic, bit, bitset, cassert, cctype, cerrno, cfenv, cfloat, charconv,
  chrono, cinttypes, climits, clocale, cmath, compare, complex, concepts, condition_variable,
  csignal, cstdarg, cstddef, cstdint, cstdio, cstdlib, cstring, ctime, cwchar, deque, exception,
  filesystem, format, forward_list, fstream, functional, future, initializer_list, iomanip, ios,
  iosfwd, iostream, istream, iterator, limits, list, locale, map, memory, memory_resource, mutex,
  new, numbers, numeric, optional, ostream, queue, random, ranges, ratio, regex, set, shared_mutex,
  source_location, span, sstream, stack, stdexcept, streambuf, string, string_view, system_error,
  thread, tuple, type_traits, typeindex, typeinfo, unordered_map, unordered_set, utility, valarray,
  variant, vector, version,
  assert.h, ctype.h, errno.h, float.h, inttypes.h, limits.h, math.h, stdarg.h, stddef.h, stdint.h,
  stdbool.h, stdio.h, stdlib.h, string.h, time.h, sys/time.h, sys/types.h, unistd.h]
