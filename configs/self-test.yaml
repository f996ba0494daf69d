# The self-test, which decides whether a compiler's device passes may be shared and skipped.

# The front ends that are known to pass the self-test, by the digest that `sycl-cc --doctor --json`
# gives. The test suite runs it on each of them. Any other is tested where it is used.
passed:
  569f3487baa7857225e720f4c416fa8fda0f6241b368182b9bb429afafdce982: icpx 2022.2.0
  185aa217a99f6f82e4e6897bf14083c6481e3c21c7bab4e1c3bbfd4fc70d78a1: icpx 2024.2.1
  28cc539c4000ec6ae2e6bd46b89febf639e9fa9539932638efa8d1adf46b6ef7: icpx 2025.1.0
  6d03080c4ec81ce689728c8753ecd2791add962009846fdc00ae7289dff92f78: icpx 2025.3.2
# The self-test compiles each of these, with its options, under `verify`. At least so many of the
# three passes must take the shortcut, or the test has shown nothing.
cases:
  - {source: self-test/kernels.cpp, options: [-O2, -g], shared: 1}
  - {source: self-test/handler.cpp, options: [-O0]}
  - {source: self-test/attributes.cpp, options: [-O3, -Wall], shared: 1}
  - {source: self-test/plain.cpp, options: [-O2], skipped: 3}
# A compile starts the self-test only after a pass that took this long, and not if its source, its
# output or its folder is that of a configure check.
after-milliseconds: 1000
configure-checks: ["*/CMakeTmp/*", "*/CMakeScratch/*", "*/CompilerId*", "*/cmTC_*", "*/conftest*",
                   "*/meson-private/*", "*/.sconf_temp/*", "*/.conf_check_*"]
