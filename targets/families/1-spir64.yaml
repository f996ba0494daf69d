name: spir64
title: Intel GPUs and CPUs, compiled when the program starts
triple: spir64
bundle: spir64-unknown-unknown
spellings: [spir64, spir64-*]
takes-xs: true
# The compiler builds this when nobody chooses, and keeps it at any link whose inputs have it.
default: true
leaves-imports: true
