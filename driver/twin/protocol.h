/* The twin is a program that stands in for the user's. It gets that program's libraries and device
 * images but none of its code, and asks the SYCL runtime what the program would ask. It links only
 * the C library, so that no library of ours takes the place of the program's.
 *
 * It reads orders on stdin, one to a line, with a tab before each field:
 *
 *   call ROLE SYMBOL   SYMBOL of libsycl plays that role (configs/runtime.yaml)
 *   file PATH          maps the data of that file
 *   image ADDRESS      registers the image whose descriptor lies there in the last file
 *   devices TYPE       answers `device BACKEND gpu|cpu|other VERSION NAME` for each device of that
 *                      sycl::info::device_type, and then `default INDEX`
 *   unified            answers the same from Unified Runtime, for a libsycl that lacks a role
 *   use INDEX          chooses one of the devices
 *   fits KERNEL        answers `unfit KERNEL` if the runtime has nothing of it for that device
 *   build KERNEL       unless it is unfit, answers `building KERNEL` and then `built KERNEL`
 *
 * It catches no exception, so a failure ends it with the message that the program would give. */
#ifndef TWIN_PROTOCOL_H
#define TWIN_PROTOCOL_H

/* Starts the line of each answer, since drivers print too. */
#define ANSWER_MARK "sycl-cc\t"

/* For preload/substitute.c: a line for each soname of the program, and then one for its path. */
#define SUBSTITUTES "SYCL_CC_INTERNAL_LIBRARIES"
/* Ends each folder of LD_LIBRARY_PATH that stands for a DT_RPATH of the program. */
#define INHERITED_MARK "/././."

#endif
