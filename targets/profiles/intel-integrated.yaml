description: Intel integrated GPUs from Tiger Lake to Panther Lake, with a JIT fallback
extends: [jit]
targets:
  - {target: spir64_gen, devices: [tgllp, adl-s, adl-p, mtl-u, mtl-h, arl-h, lnl-m, ptl-h]}
