/* What run/standins.c tells the redirect library. */
#ifndef PRELOAD_REDIRECT_H
#define PRELOAD_REDIRECT_H

/* The path of sycl-cc. */
#define REDIRECT_PROGRAM "SYCL_CC_INTERNAL_REDIRECT_TO"
/* The value that LD_PRELOAD had without the library; unset if it had none. */
#define REDIRECT_OWN_PRELOAD "SYCL_CC_INTERNAL_OWN_PRELOAD"

/* The first argument of sycl-cc as a stand-in. The tool's path and its arguments follow. */
#define STAND_IN_OPTION "--sycl-cc-stand-in"

#endif
