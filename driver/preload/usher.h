/* What the usher library is told. */
#ifndef PRELOAD_USHER_H
#define PRELOAD_USHER_H

/* The real path of the program that the script is to become. */
#define USHER_PROGRAM "SYCL_CC_INTERNAL_USHERED_PROGRAM"
/* The start of each variable that holds one more for that program. Its LD_PRELOAD is put in front
 * of the script's. */
#define USHER_LATER "SYCL_CC_INTERNAL_LATER_"

#endif
