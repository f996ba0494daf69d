description: Intel Arc A and B series, with a JIT fallback
extends: [jit]
targets:
  - {target: spir64_gen, devices: [acm-g10, acm-g11, acm-g12, bmg-g21]}
