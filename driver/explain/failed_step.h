/* Failed backend steps, as failure_record left them. Results live in the arena. */
#ifndef EXPLAIN_FAILED_STEP_H
#define EXPLAIN_FAILED_STEP_H

#include "base/process.h"
#include "plan/step.h"

struct failed_step {
    const struct step *step;
    struct outcome outcome;
    const char *output;
    const char *signature; /* the same for the same failure of another image */
    const char *reproduce; /* a shell command, or "" */
    const char *folder;    /* that keeps its inputs, or "" */
    struct strs kernels;   /* of its image, mangled */
};
struct failed_steps VEC(struct failed_step);

/* A stand-in saves its failures in the folder DIR, from which the call above it appends all to its
 * own, the oldest first. */
void failed_steps_save(const struct failed_steps *steps, const char *dir);
void failed_steps_load(struct failed_steps *steps, const char *dir);
/* The mangled names of the kernels in the image that STEP reads. */
struct strs step_kernels(const struct step *step);

/* The kernels that the output names, as kernel_identity gives them. */
struct strs failed_step_named_kernels(const struct failed_step *failed);
/* For one whose step, outcome, output and kernels are set. */
const char *failed_step_signature(const struct failed_step *failed);
/* The few lines of the output that say the most. */
struct strs failed_step_words(const struct failed_step *failed);
/* The output, followed by what llvm-foreach and the driver say of such an end. */
const char *failed_step_log(const struct failed_step *failed);
/* Values of such a report: where its inputs are kept, how long the step ran, and how it failed. */
#define KEPT_FOLDER "kept-folder"
#define STEP_SECONDS "step-seconds"
#define STEP_SIGNATURE "step-signature"

/* Adds to DIAG the report on STEPS, which failed alike, and speaks for them with the first. */
void failed_steps_describe(const struct failed_steps *steps, struct diag *diag);

#endif
