/* A journal in the Trace Event format, which Perfetto and chrome://tracing open. */
#ifndef JOURNAL_TIMELINE_H
#define JOURNAL_TIMELINE_H

#include <stdio.h>

/* Prints it on stdout, in constant memory. */
void timeline_print(FILE *journal);

#endif
