/* What toolchain/wrapper.c and the observer library tell each other. */
#ifndef PRELOAD_OBSERVER_H
#define PRELOAD_OBSERVER_H

/* The request is in these variables. */
#define OBSERVER_FOLDER "SYCL_CC_INTERNAL_OBSERVER_FOLDER" /* for the files below */
#define OBSERVER_NAMES                                                                             \
    "SYCL_CC_INTERNAL_OBSERVER_NAMES" /* patterns for the tool, with slashes between */
#define OBSERVER_WORD "SYCL_CC_INTERNAL_OBSERVER_WORD" /* an argument that the script was given */
#define OBSERVER_PARENT                                                                            \
    "SYCL_CC_INTERNAL_OBSERVER_PARENT" /* the process that started the script                      \
                                        */
#define OBSERVER_STOP                                                                              \
    "SYCL_CC_INTERNAL_OBSERVER_STOP" /* if set, the tool ends before it begins                     \
                                      */

/* The working folder, umask and output streams with which the script started. */
#define START_FILE "start"
/* Exists if a program other than the script's interpreter was given the word. */
#define HANDED_ON_FILE "handed-on"
#define REPORT_FILE "report"

/* The report is strings that end in NUL: these, the tool's arguments, and its variables. */
enum {
    REPORT_REPLACES_SCRIPT, /* "1" if the script has become the tool, by exec */
    REPORT_SURROUNDINGS,    /* as in the file of the start */
    REPORT_PROGRAM,
    REPORT_LOADER_WORDS, /* how many of the arguments are those of a dynamic loader */
    REPORT_WORDS,
    REPORT_VARIABLES,
    REPORT_FIRST_WORD
};

#endif
