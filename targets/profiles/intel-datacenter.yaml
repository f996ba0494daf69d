description: Intel Data Center GPU Max and Flex, with a JIT fallback
extends: [jit]
targets:
  - {target: spir64_gen, devices: [pvc, acm-g10, acm-g11]}
