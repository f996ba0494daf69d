/* What one of our processes tells those below it, through the environment. Only this and
 * the headers in preload/ name SYCL_CC_INTERNAL_ variables. */
#ifndef CONFIG_HANDOVER_H
#define CONFIG_HANDOVER_H

#include "config/settings.h"

enum handover {
    HANDOVER_HOST_ONLY,   /* the compiler, under -fsycl-host-compiler, which may be us again */
    HANDOVER_SELF_TEST,   /* this compile is the self-test, so it takes every shortcut */
    HANDOVER_ANALYSIS,    /* the answer serves many sources, so each is taken to use SYCL */
    HANDOVER_SCANNING,    /* this -E is for modes/scanner.h, which needs only the text */
    HANDOVER_FAILURES,    /* the folder for records of failed steps */
    HANDOVER_TEMPORARY,   /* the folder of the linker wrapper's temporary files */
    HANDOVER_REHEARSAL,   /* the folder for its notes (run/rehearsal.h) */
    HANDOVER_REPLAY,      /* it runs after a rehearsal, whose steps have been counted */
    HANDOVER_STANDING_IN, /* the stand-in above, to catch a wrapper that leads back to it */
    HANDOVER_PROBING,     /* a probe runs this, so a wrapper has led back to us */
    HANDOVER_SLOT,        /* the parent holds a slot for this process */
    HANDOVER_OUTPUT,      /* the file that the call makes, for the journal */
    HANDOVER_PATIENCE,    /* from tests: the seconds after which a step is announced */
    HANDOVER_STEP,        /* the journal's id of the step that this process is part of */
};

const char *handover_name(enum handover what);
/* NULL when it is not set. */
const char *handover_get(enum handover what);
/* For all later children. A NULL VALUE unsets it. */
void handover_set(enum handover what, const char *value);
/* NAME=VALUE, for one child. */
const char *handover_entry(enum handover what, const char *value);

/* Where the tool behind a stand-in is; NULL when the caller did not say. */
const char *handover_get_tool(const char *name);
/* These give changes to the environment of one child. The first says where a tool is, or with a
 * NULL PATH that it is unknown. The second hands on the settings that matter to those who run
 * steps. */
const char *handover_tool(const char *name, const char *path);
struct strs handover_settings(const struct settings *settings);

#endif
