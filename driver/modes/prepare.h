/* Turns a resolved SYCL request into a call. */
#ifndef MODES_PREPARE_H
#define MODES_PREPARE_H

#include "call/call.h"
#include "resolve/request.h"

/* ARGV is the final form of REQUEST. */
struct call call_prepare(const struct request *request, struct strs argv);

#endif
