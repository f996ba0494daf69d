/* sycl-cc under the name clang-scan-deps. CMake runs that on each C++20 source of a compiler that
 * it calls Clang, to learn which modules the source provides and imports. The real scanner reads
 * the command itself, and so knows neither the profile nor where SYCL's headers are. */
#ifndef MODES_SCANNER_H
#define MODES_SCANNER_H

#include "base/str.h"

/* ARGS are -format=p1689 -- COMPILER ARGUMENT... Prints the answer in the format of P1689. */
_Noreturn void scanner_main(struct strs args);

#endif
