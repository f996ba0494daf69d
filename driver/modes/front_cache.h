/* An object cache that stands in front of sycl-cc, as many projects put ccache.
 *
 * It keys on the command and on the files that the preprocessor names, and so sees no setting of
 * ours. So our answer to its -E ends with a digest of the settings, and names a file that does not
 * exist: the cache can then not answer from its list of files, and asks us each time. */
#ifndef MODES_FRONT_CACHE_H
#define MODES_FRONT_CACHE_H

#include "resolve/request.h"

/* Whether COMMAND is such a cache's request for the preprocessed text. */
bool front_cache_asks(const struct command *command);
/* Answers that request. ARGV is its final form. */
_Noreturn void front_cache_answer(const struct request *request, struct strs argv, bool is_sycl);

/* For a compile: the file to add to its depfile, or NULL. In its depend mode ccache asks for no
 * text and keys on the depfile, so that must name a file for which it keeps no entry. */
const char *front_cache_guard(const struct request *request);

#endif
