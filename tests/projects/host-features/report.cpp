// <cstdio> comes from the precompiled header.
#include "square.h"

#ifdef SYCL_LANGUAGE_VERSION
#error "this file did not ask for SYCL"
#endif

void report(int number)
{
    std::printf("square: %d\n", square(number));
}
