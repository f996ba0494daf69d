/* The compiler's own CMake packages, such as IntelSYCL, seek SYCL beside the compiler that CMake
 * knows, which is sycl-cc. */
#ifndef TOOLCHAIN_CMAKE_PACKAGES_H
#define TOOLCHAIN_CMAKE_PACKAGES_H

#include "toolchain/compiler.h"

/* While CMake identifies us: leaves a file for each of them in the folder where find_package looks
 * first. It says where COMPILER is, and then loads the package itself. Needs CMake 3.24. */
void cmake_offer_packages(const struct compiler *compiler);

#endif
