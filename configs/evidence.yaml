# What is gathered from a log before the rules combine it. A rule tests a fact with `if` or `if-not`,
# and prints it as {NAME}. sycl-cc(5) lists the facts.

# Whose file the message of a line lies in. The first pattern that matches its path wins; any other
# path is the user's.
places:
  library: '/(?:oneapi/(?:dpl|mkl|math|dnnl|ccl|tbb)|dpct|mpi|mkl|dnnl)[/.]'
  compiler: '/include/(?:sycl|CL|std/experimental)/|/opt/compiler/include/|/lib/clang/|-header-[0-9a-f]{6}\.h'
  standard: '/c\+\+/|^/usr/include/(?:[\w-]+-linux-gnu/)?(?:bits/|sys/)?[\w-]+\.h$'

# The tool that speaks on a line: the first whose pattern matches.
speakers:
  analyser: '\[clang-diagnostic-[\w-]+\]|\[drv_\w+\]|\bclang(?:d|-tidy)\b(?:\S*:|\()'
  loader: 'cannot open shared object file|not found \(required by|\.so[.\d]*: undefined symbol: |symbol lookup error'
  gcc: '(?:^|[\s/-])(?:g\+\+|gcc|c\+\+|cc|cc1plus|gfortran|f951)(?:-[\d.]+)?: (?:fatal )?(?:error|warning):'
  linker: '(?:^|[\s/])(?:ld(?:\.\w+)?|lld|mold|collect2): |undefined reference to'
  driver: '(?:^|[\s/])(?:icp?x|dpcpp|clang(?:\+\+)?(?:-\d+)?): (?:error|warning|note|remark):'
  compiler: ':\d+(?::\d+)?: (?:fatal )?(?:error|warning|note|remark): '
  cmake: 'CMake (?:Error|Warning)'
  python: '\b[A-Z]\w*(?:Error|Exception|Warning): '
  runtime: 'what\(\):|terminate called|<(?:LOADER|CUDA|HIP|LEVEL_ZERO|OPENCL)>'

# A line quotes a program, and is no message, if it matches `echo`, or if the line before or after it
# matches the pattern for that and it does not match `never-echo`. No rule is found on such a line.
echo: '(?:^|\s{2})\d+ \|(?: |$)|^\s*(?:\S+\s+)?File "[^"]+", line \d+|^-+> +\d+ '
before-echo: 'File "[^"<]+", line \d+(?:, in \S+)?\s*$'
after-echo: '^[\s~]*\^[\s~^]*$'
never-echo: '(?:error|Error|warning|note|Exception)\b[^"]*?: |what\(\)'
# The note that says where the subject of a message was declared.
declaration-note: ': note: .*(?:declared here|marked deprecated here|defined here)'

# The loader's messages, as the `library`, what it lacks, and the `requester` that needs that.
loader-complaints:
  - '(?<library>[^\s:''"]+): version [`''](?<version>[^'']+)'' not found \(required by (?<requester>[^)]+)\)'
  - '(?:(?<requester>[^\s:]+): error while loading shared libraries: )?(?<library>[^\s:''"]+): cannot open shared object file'
  - '(?<requester>[^\s:''"]+): undefined symbol: (?<missing>[^\s,]+)'

# Each is found as a rule's `match` is. Its value is the group `value`, through `means` if it has
# that. With two values, the plural of its name is a fact too.
facts:
  - name: release
    match:
      - {text: /compiler/20, pattern: '/compiler/(?<value>20\d\d\.\d)'}
      - {text: \compiler\20, pattern: 'compiler\\(?<value>20\d\d\.\d)'}
      - {text: /oneapi/20, pattern: '/oneapi/(?<value>20\d\d\.\d)'}
      - {text: C++ Compiler 20, pattern: 'Compiler (?<value>20\d\d\.\d)'}
      - {text: IntelLLVM 20, pattern: 'IntelLLVM (?<value>20\d\d\.\d)'}
  - name: runtime-release
    match: [{text: libsycl.so., pattern: 'libsycl\.so\.(?<value>\d+)'}]
    means: {"5": "2022", "6": "2023", "7": "2024", "8": "2025", "9": "2026"}
  - name: sourced
    match:
      - {text: oneAPI environment initialized}
      - {text: setvars.sh has already been run}
      - {text: setvars.sh, pattern: '(?:^|[\s$])(?:source|\.) +\S*setvars\.sh'}
  - name: python
    match: [{text: site-packages}, {text: dist-packages}, {text: Traceback (most recent}]
  - name: step
    match:
      - {text: error while loading shared, pattern: (?<value>loading)}
      - {text: terminate called after, pattern: (?<value>terminate)}
      - {text: ' command failed ', pattern: '(?<value>linker|compiler|ptxas|fatbinary) command'}
    means: {loading: loader, terminate: runtime, linker: link, compiler: backend, ptxas: backend,
            fatbinary: backend}

# The standard header of some names, by a pattern for them.
standard-names:
  <cmath>: '^(?:(?:sqrt|cbrt|pow|exp2?|expm1|log(?:2|10|1p)?|a?(?:sin|cos|tan)h?|atan2|fabs|fma|fmax|fmin|fmod|floor|ceil|l?l?round|trunc|rint|hypot|erfc?|[lt]gamma|copysign|ldexp|frexp|nextafter)[fl]?|is(?:nan|inf|finite)|signbit|M_PI|INFINITY|NAN)$'
  <complex>: '^(?:complex|conj|polar)$'
  <iostream>: '^(?:cout|cerr|clog|cin)$'
  <sstream>: '^(?:basic_)?[io]?stringstream$'
  <fstream>: '^(?:basic_)?[io]?fstream$'
  <cstring>: '^(?:memcpy|memset|memcmp|strlen|strcmp)$'
  <map>: '^map$'
  <set>: '^set$'
  <numeric>: '^(?:iota|accumulate)$'
  <algorithm>: '^(?:sort|transform|copy_if|max_element|min_element)$'
  <mutex>: '^(?:mutex|lock_guard)$'
  <thread>: '^(?:thread|this_thread)$'
  <chrono>: '^chrono$'
  <cassert>: '^assert$'
