# How to get each tool, by distribution. Rules use these phrases as {install:KEY}.
# The ID from os-release is tried first, then each of ID_LIKE, then 'default'.

compiler:
  debian: "apt install intel-oneapi-compiler-dpcpp-cpp (from Intel's oneAPI repository), or install dpcpp_linux-64 from conda-forge"
  ubuntu: "apt install intel-oneapi-compiler-dpcpp-cpp (from Intel's oneAPI repository), or dpclang-6 on Ubuntu 26.04"
  fedora: "dnf install intel-oneapi-compiler-dpcpp-cpp (from Intel's oneAPI repository)"
  suse: "zypper install intel-oneapi-compiler-dpcpp-cpp (from Intel's oneAPI repository)"
  arch: "pacman -S intel-oneapi-dpcpp-cpp"
  default: "install Intel oneAPI DPC++ (conda-forge has it as dpcpp_linux-64), or a release of github.com/intel/llvm"

ocloc:
  debian: "apt install intel-ocloc (on Debian 12, ocloc is in intel-opencl-icd)"
  ubuntu: "apt install intel-ocloc"
  fedora: "dnf install intel-ocloc"
  rhel: "dnf install intel-ocloc (from Intel's GPU driver repository)"
  suse: "zypper install intel-ocloc (from Intel's GPU driver repository)"
  arch: "pacman -S intel-compute-runtime (it holds ocloc, which is intel-ocloc elsewhere)"
  default: "install ocloc (package intel-ocloc) from your distribution or from github.com/intel/compute-runtime"

igc:
  debian: "apt install libigc2 libigdfcl2 (libigc1 libigdfcl1 for an older ocloc)"
  fedora: "dnf install intel-igc"
  rhel: "dnf install intel-igc-core intel-igc-opencl (from Intel's GPU driver repository)"
  arch: "pacman -S intel-graphics-compiler"
  default: "install the Intel Graphics Compiler release that ocloc was built with (github.com/intel/intel-graphics-compiler)"

opencl-aot:
  default: "install opencl-aot, which comes with the oneAPI compiler (intel-oneapi-compiler-dpcpp-cpp; dpcpp_linux-64 on conda-forge), and put it on PATH"

opencl-cpu-runtime:
  debian: "apt install intel-oneapi-runtime-opencl (from Intel's oneAPI repository; intel-opencl-rt on conda-forge)"
  fedora: "dnf install intel-oneapi-runtime-opencl (from Intel's oneAPI repository; intel-opencl-rt on conda-forge)"
  suse: "zypper install intel-oneapi-runtime-opencl (from Intel's oneAPI repository; intel-opencl-rt on conda-forge)"
  default: "install intel-oneapi-runtime-opencl from Intel's oneAPI repository, or intel-opencl-rt from conda-forge"

cuda:
  debian: "apt install nvidia-cuda-toolkit (in non-free), or cuda-toolkit from NVIDIA's repository"
  ubuntu: "apt install nvidia-cuda-toolkit, or cuda-toolkit from NVIDIA's repository"
  fedora: "dnf install cuda-toolkit (from NVIDIA's repository)"
  suse: "zypper install cuda-toolkit (from NVIDIA's repository)"
  arch: "pacman -S cuda"
  default: "install NVIDIA's CUDA toolkit (package cuda-toolkit)"

rocm-device-libs:
  debian: "apt install rocm-device-libs (AMD's ROCm repository has newer releases)"
  fedora: "dnf install rocm-device-libs"
  arch: "pacman -S rocm-device-libs"
  default: "install rocm-device-libs from AMD's ROCm repository or from conda-forge"

lld:
  debian: "apt install lld"
  fedora: "dnf install lld"
  suse: "zypper install lld"
  arch: "pacman -S lld"
  default: "install LLVM's linker (package lld)"

libspirv:
  default: "install the oneAPI plugin for NVIDIA or AMD GPUs of the compiler's own release, or use a DPC++ that was configured with --cuda or --hip"

onemkl:
  debian: "apt install intel-oneapi-mkl-devel (from Intel's oneAPI repository)"
  fedora: "dnf install intel-oneapi-mkl-devel (from Intel's oneAPI repository)"
  suse: "zypper install intel-oneapi-mkl-devel (from Intel's oneAPI repository)"
  default: "install oneMKL with its SYCL part (intel-oneapi-mkl-devel from Intel's oneAPI repository)"

onedpl:
  default: "install oneDPL (intel-oneapi-libdpstd-devel from Intel's oneAPI repository, or github.com/uxlfoundation/oneDPL)"

level-zero:
  debian: "apt install libze-dev"
  fedora: "dnf install oneapi-level-zero-devel"
  arch: "pacman -S level-zero-headers level-zero-loader"
  default: "install the Level Zero headers and loader (github.com/oneapi-src/level-zero)"

libstdcxx:
  debian: "apt install g++-N, where N is the newest folder in /usr/lib/gcc/x86_64-linux-gnu"
  fedora: "dnf install gcc-c++"
  suse: "zypper install gccN-c++, where N is the newest GCC installed"
  arch: "pacman -S gcc"
  default: "install the C++ part (g++) of the newest GCC on this machine"
