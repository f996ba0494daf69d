#pragma once

#ifdef __cplusplus
extern "C" {
#endif

/* Computed by a kernel named Square. */
int square(int number);

#ifdef __cplusplus
}
#endif
