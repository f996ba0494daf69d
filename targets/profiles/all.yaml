description: JIT, CPU and current GPUs of every vendor whose tools are installed
extends: [jit]
targets:
  - {target: spir64_x86_64, backend-options: [-march=sse4.2], optional: true}
  - {target: spir64_gen, devices: [pvc, acm-g10, bmg-g21], optional: true}
  - {target: nvptx64, devices: [sm_80, sm_90], optional: true}
  - {target: amdgcn, devices: [gfx90a, gfx942], optional: true}
