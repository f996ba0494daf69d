description: Any x86-64 CPU with SSE 4.2
targets:
  - target: spir64_x86_64
    backend-options: [-march=sse4.2]
