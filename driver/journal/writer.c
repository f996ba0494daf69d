#include "journal/writer.h"

#include "base/fs.h"
#include "base/json.h"
#include "base/machine.h"
#include "config/handover.h"
#include "explain/failed_step.h"
#include "kernels/names.h"
#include "kernels/places.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum { KERNELS_NAMED = 3, LONGEST_TEXT = 200, LOCK_TRIES = 200, LOCK_PAUSE_US = 1000 };

static const char *journal_path, *call_output;
static unsigned cores;
static int write_error;

const char *served_name(enum served served)
{
    static const char *const names[SERVED_COUNT] = {[SERVED_RAN] = "ran",
                                                    [SERVED_HIT] = "hit",
                                                    [SERVED_REMOTE_HIT] = "remote-hit",
                                                    [SERVED_RAN_REMOTELY] = "ran-remotely",
                                                    [SERVED_SHARED] = "shared",
                                                    [SERVED_SKIPPED] = "skipped",
                                                    [SERVED_FORKED] = "forked"};
    return names[served];
}

void journal_open(const struct settings *settings, const char *output)
{
    journal_path = settings->of[SET_JOURNAL].text;
    call_output = journal_path && output ? path_absolute(output) : NULL;
    cores = journal_path ? usable_cores() : 0;
}

const char *journal_id(void)
{
    static const char *call;
    static unsigned serial;
    if (!call)
        call = str_format("%x-%jx", getpid(), (uintmax_t)(clock_date() * 1e6));
    return str_format("%s.%u", call, ++serial);
}

void journal_decline(struct journal_entry *entry, struct refusal refusal)
{
    if (refusal.reason)
        entry->declined[reason_speedup(refusal.reason)] = refusal;
}

static void add_given(json *line, const char *key, const char *text)
{
    if (text)
        json_add_text(line, key, text);
}

static void add_seconds(json *line, const char *key, double seconds)
{
    json_add_number(line, key, (uint64_t)(seconds * 1e6));
}

static void add_kernels(json *line, const struct step *step)
{
    struct strs symbols = step_kernels(step), identities = kernel_identities(&symbols), ids = {0},
                sources = {0};
    if (!identities.count)
        return;
    strs_sort(&identities);
    struct strs names = kernel_names(&identities);
    json_add_number(line, "kernel_count", names.count);
    json *list = json_add_array(line, "kernels");
    for (size_t i = 0; i < names.count && i < KERNELS_NAMED; i++)
        json_add_text(list, NULL, str_shorten(names.items[i], LONGEST_TEXT));
    STR_EACH (identity, &identities) {
        vec_push(&ids, kernel_id(identity));
        if (source_of_kernel(identity) && sources.count < KERNELS_NAMED)
            strs_add(&sources, source_of_kernel(identity));
    }
    json_add_text(line, "kernel_ids", strs_join(&ids, " "));
    if (sources.count)
        json_add_texts(line, "kernel_sources", &sources);
}

static void add_refusals(json *line, const struct journal_entry *entry)
{
    json *declined = NULL;
    for (const struct refusal *one = entry->declined; one < entry->declined + SPEEDUP_COUNT;
         one++) {
        if (!one->reason)
            continue;
        declined = declined ? declined : json_add_object(line, "declined");
        json_add_text(declined, reason_name(one->reason),
                      str_shorten(refusal_text(*one), LONGEST_TEXT));
    }
}

static const char *line_of(const struct journal_entry *entry)
{
    const struct step *step = entry->step;
    struct outcome outcome = entry->outcome;
    json *line = json_add_object(NULL, NULL);
    /* A report must not count the failure of one of our own steps as the build's. */
    if (!step_is_built(step))
        outcome.status = outcome.signal = 0;
    json_add_number(line, "version", JOURNAL_VERSION);
    json_add_text(line, "id", entry->id);
    add_given(line, "within", handover_get(HANDOVER_STEP));
    json_add_text(line, "kind", step_kind_name(step_is_built(step) ? step->kind : STEP_OTHER));
    json_add_text(line, "tool", step->tool->name);
    add_given(line, "target", step->triple ? str_until(step->triple, "-") : NULL);
    add_given(line, "device", step->device);
    add_given(line, "source", step->source ? path_absolute(step->source) : NULL);
    add_given(line, "output", call_output);
    if (step->kind == STEP_BACKEND && step_is_built(step))
        add_kernels(line, step);
    json_add_text(line, "served", served_name(entry->served));
    json_add_number(line, outcome.signal ? "signal" : "status",
                    (uint64_t)(outcome.signal ? outcome.signal : outcome.status));
    add_seconds(line, "start_us", outcome.started);
    add_seconds(line, "wall_us", outcome.seconds);
    add_seconds(line, "cpu_us", outcome.cpu_seconds);
    json_add_number(line, "peak_kib", outcome.peak_bytes >> 10);
    json_add_number(line, "cores", cores);
    if (entry->served == SERVED_HIT || entry->served == SERVED_REMOTE_HIT ||
        entry->served == SERVED_SHARED)
        add_seconds(line, "saved_us", entry->saved_seconds);
    if (entry->waited_seconds > 0) {
        add_seconds(line, "waited_us", entry->waited_seconds);
        json_add_number(line, "remote_bytes", entry->remote_bytes);
    }
    if (entry->has_paused)
        json_add_bool(line, "paused", true);
    if (entry->is_interrupted)
        json_add_bool(line, "interrupted", true);
    if (entry->ran_ahead)
        json_add_bool(line, "ahead", true);
    add_given(line, "node", entry->node);
    add_given(line, "missed", entry->miss.cause);
    add_given(line, "changed", entry->miss.detail);
    add_refusals(line, entry);
    return json_line(line);
}

/* One write to a local file is never mixed with another. On NFS that takes the lock, but a holder
 * that is stopped must not stop the build. */
static bool append(int fd, const char *line)
{
    for (int tries = 0;
         flock(fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK && tries < LOCK_TRIES; tries++)
        usleep(LOCK_PAUSE_US);
    /* A line that a full disk has torn must not take this one with it. */
    char last;
    off_t end = lseek(fd, 0, SEEK_END);
    bool torn = end > 0 && pread(fd, &last, 1, end - 1) == 1 && last != '\n';
    line = str_format("%s%s\n", torn ? "\n" : "", line);
    errno = ENOSPC; /* a short write sets none */
    return write(fd, line, strlen(line)) == (ssize_t)strlen(line);
}

void journal_add(const struct journal_entry *entry)
{
    if (!journal_path || write_error)
        return;
    const void *mark = mem_mark();
    const char *line = line_of(entry);
    int fd = open(journal_path, O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0666);
    if (fd < 0 || !append(fd, line))
        write_error = errno;
    if (fd >= 0 && close(fd) != 0)
        write_error = errno;
    mem_rewind(mark);
}

void journal_add_aside(const char *program, struct outcome outcome)
{
    struct tool tool = {.name = path_base(program)};
    struct step step = {.kind = STEP_OTHER, .role = ROLE_HELPER, .tool = &tool};
    if (journal_path)
        journal_add(&(struct journal_entry){.step = &step, .id = journal_id(), .outcome = outcome});
}

void journal_report(struct diags *diags)
{
    if (write_error)
        diag_error(diags, "journal-unwritable", "cannot write the journal %s: %s", journal_path,
                   strerror(write_error))
            ->severity = SEVERITY_WARNING;
}
