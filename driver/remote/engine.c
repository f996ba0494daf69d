#include "remote/engine.h"

#include "base/digest.h"
#include "base/fs.h"
#include "base/words.h"
#include "config/layout.h"
#include "remote/protocol.h"

#include <errno.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LONGEST_COMPLAINT = 300 };
enum { MOST_WORKERS = 256, MOST_IN_ALLOCATION = 4096, MEMORY_PER_WORKER_MIB = 1024 };
/* In an allocation there is nothing to wait for. Outside, srun gives up first, and says why. */
enum { ALLOCATION_SECONDS = 5, QUEUE_SECONDS = 60, GRACE_SECONDS = 10 };

/* srun and ssh may hand our environment on, and these mean nothing on a node. */
static const struct strs local_variables =
    LIST("TMPDIR", "SYCL_CC_INTERNAL_*", "MAKEFLAGS", "MFLAGS");
/* These differ between the calls of one build. */
static const struct strs passing_variables =
    LIST("_", "PWD", "OLDPWD", "SHLVL", "MAKE*", "CMAKE_*");
/* With these, srun would give a worker the shape of the user's own tasks. */
static const struct strs task_variables =
    LIST("S*_CPUS_PER_TASK", "SLURM_*_PER_TASK", "SLURM_NTASKS*", "SLURM_NPROCS", "SLURM_GPUS*",
         "SLURM_*_BIND*", "SLURM_DISTRIBUTION", "SLURM_HINT", "SLURM_EXACT", "SLURM_EXCLUSIVE",
         "SLURM_THREADS_PER_CORE");
/* These would change the bytes of its streams. */
static const struct strs stream_variables =
    LIST("SLURM_LABELIO", "SLURM_UNBUFFEREDIO", "SLURM_STD*MODE", "SRUN_INPUT", "SRUN_OUTPUT");

static void unset(struct engine *engine, struct strs patterns)
{
    struct strs entries = env_matching(patterns);
    STR_EACH (entry, &entries)
        vec_push(&engine->variables, str_until(entry, "="));
}

static void add_seat(struct engine *engine, struct strs command, const char *option)
{
    struct seat *seat = NEW(struct seat);
    seat->argv = strs_from(&command, 0);
    strs_append(&seat->argv, STRS(option));
    strs_append(&seat->argv, STRS(self_path(), WORKER_OPTION));
    vec_push(&engine->seats, seat);
}

static unsigned long number_in(const char *variable)
{
    return env_get(variable) ? strtoul(env_get(variable), NULL, 10) : 0;
}

/* How many workers fit on a node with so many CPUS. */
static unsigned long workers_for(unsigned long cpus)
{
    unsigned long mib = number_in("SLURM_MEM_PER_NODE") ? number_in("SLURM_MEM_PER_NODE")
                                                        : number_in("SLURM_MEM_PER_CPU") * cpus,
                  fit = mib ? mib / MEMORY_PER_WORKER_MIB : cpus;
    return fit < 1 ? 1 : fit < cpus ? fit : cpus;
}

/* The CPUs of a job's nodes are listed as "72(x2),36". The seats go round the nodes. */
static void add_allocation(struct engine *engine, struct strs command)
{
    struct strs groups =
        strs_commas(env_get("SLURM_JOB_CPUS_PER_NODE") ? env_get("SLURM_JOB_CPUS_PER_NODE") : "1");
    for (size_t round = 0; round <= engine->seats.count && round < MOST_IN_ALLOCATION; round++) {
        unsigned long node = 0;
        STR_EACH (group, &groups) {
            const char *times = strchr(group, 'x');
            for (unsigned long left = times ? strtoul(times + 1, NULL, 10) : 1; left;
                 left--, node++)
                if (round < workers_for(strtoul(group, NULL, 10)) &&
                    engine->seats.count < MOST_IN_ALLOCATION)
                    add_seat(engine, command, str_format("--relative=%lu", node));
        }
    }
}

static struct strs srun_command(struct engine *engine, bool is_in_allocation)
{
    unsigned seconds = is_in_allocation ? ALLOCATION_SECONDS : QUEUE_SECONDS;
    struct strs command = STRS("srun", "--quiet", "--nodes=1", "--ntasks=1", "--job-name=sycl-cc",
                               "--chdir=/", "--mpi=none", str_format("--immediate=%u", seconds));
    engine->start_seconds = seconds + GRACE_SECONDS;
    unset(engine, stream_variables);
    if (!is_in_allocation) {
        vec_push(&command, "--cpus-per-task=1");
        return command;
    }
    /* The step of a shell holds all CPUs, and any step would hold all memory and GPUs. So ours
     * claim nothing, and the seats keep them within the job. */
    strs_append(&command, STRS("--overlap", "--whole", "--gres=none", "--cpu-bind=none"));
    unset(engine, task_variables);
    return command;
}

/* A command of the user's may depend on any variable. */
static const char *identity_of(const struct engine *engine)
{
    const struct strs *argv = &engine->seats.items[0]->argv;
    struct strs parts = strs_from(argv, 0),
                entries = env_matching(engine->is_slurm ? STRS("SLURM_*", "SRUN_*", "PATH", "LD_*")
                                                        : STRS("*"));
    STR_EACH (entry, &entries)
        if (!env_name_matches(local_variables, entry) &&
            !env_name_matches(passing_variables, entry))
            vec_push(&parts, entry);
    strs_append(&parts, STRS(fs_identity(self_path()), fs_identity(argv->items[0]),
                             engine->needs_folder ? path_absolute(".") : NULL));
    return digest_strings(&parts);
}

struct engine engine_named(const char *setting)
{
    bool is_slurm = str_equal(setting, "slurm"),
         is_in_allocation = is_slurm && env_get("SLURM_JOB_ID");
    struct engine engine = {.start_seconds = QUEUE_SECONDS, .is_slurm = is_slurm};
    struct strs command = is_slurm ? srun_command(&engine, is_in_allocation) : words_split(setting);
    unset(&engine, local_variables);
    STR_EACH (word, &command)
        engine.needs_folder |= !is_slurm && *word != '/' && fs_is_file(word);
    if (is_in_allocation)
        add_allocation(&engine, command);
    while (engine.seats.count < (is_in_allocation ? 1 : MOST_WORKERS))
        add_seat(&engine, command, NULL);
    engine.identity = identity_of(&engine);
    return engine;
}

const char *engine_complaint(const char *complaint, const char *words)
{
    struct strs lines = strs_split(complaint, "\r\n");
    return lines.count ? str_shorten(lines.items[lines.count - 1], LONGEST_COMPLAINT) : words;
}

const char *engine_ending(const char *complaint, int status)
{
    return engine_complaint(
        complaint, str_format("it gave no whole answer, and ended with %s %d",
                              WIFSIGNALED(status) ? "signal" : "status",
                              WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status)));
}

void engine_exec(const struct strs *argv, const int *streams)
{
    signal(SIGPIPE, SIG_DFL);
    for (int fd = 0; fd <= 2; fd++)
        dup2(streams[fd], fd);
    execvp(argv->items[0], (char **)argv->items);
    fprintf(stderr, "cannot run %s: %s\n", argv->items[0], strerror(errno));
    _exit(127);
}
