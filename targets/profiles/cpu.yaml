description: This machine's CPU, ahead of time; does not run on older CPUs
targets: [spir64_x86_64]
