"""An extension whose kernels are compiled and device-linked apart from the rest."""

import os

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

SYCL = [*os.environ.get("SYCL_LAUNCHER", "").split(), "icpx", "-fsycl"]
TARGETS = "-fsycl-targets=spir64_gen,spir64"


class BuildWithKernels(build_ext):
    def build_extension(self, ext):
        self.spawn([
            *SYCL, TARGETS, "-DON_DEVICE",
            "-fsycl-host-compiler=" + os.environ.get("HOST_CXX", "g++"),
            "-fsycl-host-compiler-options=-std=c++17 -fPIC -w -DON_DEVICE",
            "-c", "../common/square.cpp", "-o", "kernels.o",
        ])
        self.spawn([
            *SYCL, TARGETS, "-fsycl-link", "-fPIC", "--offload-compress", "kernels.o",
            # A bare -Xs would reach the JIT image too, which then runs only on Intel GPUs.
            "-Xsycl-target-backend=spir64_gen",
            "-device pvc,bmg -options -cl-fp32-correctly-rounded-divide-sqrt",
            "-o", "device.o",
        ])
        ext.extra_objects = ["kernels.o", "device.o"]
        super().build_extension(ext)


setup(
    name="ops",
    ext_modules=[Extension("ops", ["module.c"], libraries=["sycl"], language="c++")],
    cmdclass={"build_ext": BuildWithKernels},
)
