/* The runners, each in a file of its name, and the chains that they form. */
#ifndef RUN_RUNNERS_H
#define RUN_RUNNERS_H

#include "run/scheduler.h"

extern const struct runner prefix_runner, header_runner, quiet_runner, verify_runner, report_runner,
    watch_runner, repair_runner, loop_runner, identify_runner, devices_runner, upload_runner,
    local_cache_runner, download_runner, image_runner, share_runner, defer_runner,
    send_backend_runner, linker_wrapper_runner, overlap_runner, rename_runner, fork_runner,
    send_pass_runner, here_runner;

/* With every shortcut. */
extern const struct runner *const all_runners[];
/* As the compiler would run the step. */
extern const struct runner *const plain_runners[];
/* Only from the local cache; a miss ends with status 1. */
extern const struct runner *const cache_only_runners[];

/* Runs one step with all runners, and returns its job. */
struct job *run_alone(struct step *step, const struct settings *settings);
/* A step outside the compiler's plan. ARGV runs a tool of no family. */
struct step *step_aside(struct strs argv, enum step_role role);

#endif
