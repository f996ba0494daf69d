description: The GPUs in this machine; JIT where there are none
detect: true
