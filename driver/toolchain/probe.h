/* Cheap runs of a tool, remembered until the tool, a library that it loads, a folder where it
 * looks for one, or its environment changes. Of a script, only the run of the real program behind
 * it is remembered; the script itself runs every time. */
#ifndef TOOLCHAIN_PROBE_H
#define TOOLCHAIN_PROBE_H

#include "config/settings.h"
#include "config/tool.h"
#include "toolchain/wrapper.h"

#define SAMPLE_MARK "sycl-cc sample "

struct probe {
    struct strs argv;
    struct strs names;     /* patterns for the real program, should ARGV start with a script */
    struct strs variables; /* patterns for the variables that can change the answer */
    struct strs watch;     /* more paths that can */
    struct strs env;       /* NAME=VALUE, on top of our environment */
    const char *input;     /* probe.spv in its working folder, as hex words; or NULL */
    const char *folders;   /* a setting of RECORDER_FOLDERS; "[FOLDER]" is output for each seen */
    int passes;            /* the exit status of success */
    bool loads_drivers;    /* so it is recorded (probe_record.h), and "[HASH]" is output for what it
                              changes in its environment */
    struct strs loads;     /* patterns for its own libraries, as in cache/guests.h */
    bool decides_key;      /* so it is run again if one of those drivers has escaped the record */
    bool is_sample;    /* it holds only on this machine; SAMPLE_MARK and the digest of the probe.out
                          that it writes follow its output */
    bool in_place;     /* a script runs in our working folder, by which it may choose */
    bool keep_failure; /* remember a failure too: the answer lies in the output */
    bool patient;      /* wait as long as it takes, since we cannot go on without the answer */
};

struct probe_result {
    bool passed;
    bool undecided; /* it hung, crashed or could not be tried */
    int status;
    const char *output;                 /* both streams */
    const struct wrapped_call *wrapped; /* for a script whose real program was seen; else NULL */
    struct strs key;                    /* of its memo */
    struct strs loaded;                 /* the programs and libraries that it loaded */
};

struct probe_result probe_run(const struct probe *probe, const struct settings *settings);
/* ARGS for the tool at PATH, whose entry in a family file is TOOL. Failures are remembered. */
struct probe_result probe_ask(const char *path, const struct tool *tool, struct strs args,
                              const struct settings *settings);
/* The tool's own `probe` for DEVICES, which may be none. Failures are tried afresh each time. */
struct probe_result probe_tool(const char *path, const struct tool *tool, struct strs devices,
                               const struct settings *settings);
/* The same with ENV on top of our environment, for an answer on which a cached result will rest. */
struct probe_result probe_for_key(const char *path, const struct tool *tool, struct strs devices,
                                  struct strs env, const struct settings *settings);

/* The same for the `sample` of its `cache`. */
struct probe_result probe_sample(const char *path, const struct tool *tool, struct strs env,
                                 const struct settings *settings);

/* A probe that lacks its answer. run/probes.h runs it as a job. */
struct open_probe {
    struct probing *probing;
    struct process *process; /* the next to run; NULL once it has its answer */
    struct job *job;
};
struct open_probes VEC(struct open_probe);

/* Until it is called with NULL, a probe that would start a process is undecided, and is added to
 * INTO. Once that has been run, the same probe gives its answer. */
void probes_postpone(struct open_probes *into);
/* After the last process has printed OUTPUT: the next one, or NULL. */
struct process *probe_next(struct probing *probing, const char *output);

#endif
