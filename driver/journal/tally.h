/* The sums of a journal. They live in the arena. */
#ifndef JOURNAL_TALLY_H
#define JOURNAL_TALLY_H

#include "base/map.h"
#include "journal/reader.h"

/* The steps that have one thing in common. */
struct sum {
    const char *name;
    uint64_t steps, wall_us, cpu_us;
    uint64_t peak_kib;           /* of the largest */
    const char *target, *output; /* of the first, or NULL */
    const char *example; /* of a reason: its words for the first step; of a miss: what changed */
    const char *cause;   /* of a miss */
    struct strs kernels; /* of an image: the first few */
    struct strs sources; /* of those, by their last names, as far as they are known */
    uint64_t kernel_count;
    bool is_interrupted; /* so it would have taken longer */
};

struct sums {
    struct VEC(struct sum) list; /* the slowest first */
    struct map by_key;
};

struct tally {
    struct sum all;
    struct sums kinds, tools, targets, devices, sources, images, declined;
    struct sums misses;        /* by cause and by what changed */
    struct sums device_passes; /* by target */
    struct sums memory;        /* the largest first */
    uint64_t calls, failed, skipped, cores;
    uint64_t hits, saved_us;
    uint64_t remote_hits, remote_runs, remote_bytes, waited_us;
    uint64_t shared_passes, skipped_passes, forked_passes;
    uint64_t elapsed_us; /* during which some step ran, so pauses between builds do not count */
};

/* A step that ran inside another counts once: its time is taken off the outer one's. */
struct tally *tally_read(FILE *journal);

#endif
