/* sycl-cc in the place of a tool that another program starts (run/standins.h). */
#ifndef MODES_STANDIN_H
#define MODES_STANDIN_H

#include "base/str.h"

/* Whether we were started through a link in standin_dir(). */
bool standin_called(const char *argv0);
/* ARGV starts with such a link, or with the path of the real tool. */
_Noreturn void standin_main(struct strs argv);

#endif
