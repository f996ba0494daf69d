description: NVIDIA Turing, Ampere and Hopper; later GPUs compile the embedded PTX
requires: {compiler: ">=2025.3"}
targets:
  - {target: nvptx64, devices: [sm_75, sm_80, sm_90]}
