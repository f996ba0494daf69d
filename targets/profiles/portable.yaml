description: JIT for Intel GPUs, and ahead of time for any x86-64 CPU with SSE4.2
extends: [jit]
targets:
  # Without -march the image is for the build machine, and a lesser CPU aborts on it.
  - target: spir64_x86_64
    backend-options: [-march=sse4.2]
