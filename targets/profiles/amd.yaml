description: AMD Instinct MI200 and MI300, Radeon RDNA 3 and RDNA 4
requires: {compiler: ">=2025.3"}
targets:
  - {target: amdgcn, devices: [gfx90a, gfx942, gfx1100, gfx1201]}
