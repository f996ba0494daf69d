#include "run/scheduler.h"

#include "base/cleanup.h"
#include "run/slots.h"

#include <sys/stat.h>

enum { IDLE_MS = 100 };

struct schedule {
    chain runners;
    void **states; /* one for each runner that has been reached */
    size_t runner; /* the one to call next */
    bool is_returning, has_slot;
    struct process *process; /* while it runs */
    struct jobs dependents;
    size_t awaited, serial;
    uint64_t priority;
};

static bool precedes(const struct job *left, const struct job *right)
{
    const struct schedule *a = left->schedule, *b = right->schedule;
    return a->priority != b->priority ? a->priority > b->priority : a->serial < b->serial;
}

static void heap_push(struct jobs *heap, struct job *job)
{
    size_t at = heap->count;
    vec_push(heap, job);
    for (; at && precedes(job, heap->items[(at - 1) / 2]); at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = job;
}

static struct job *heap_pop(struct jobs *heap)
{
    struct job *first = heap->items[0], *last = heap->items[--heap->count];
    size_t at = 0;
    for (size_t child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        if (child + 1 < heap->count && precedes(heap->items[child + 1], heap->items[child]))
            child++;
        if (!precedes(heap->items[child], last))
            break;
        heap->items[at] = heap->items[child];
    }
    heap->items[at] = last;
    return first;
}

static void make_due(struct job *job)
{
    job->state = JOB_READY;
    heap_push(&job->scheduler->due, job);
}

static struct job *add(struct scheduler *scheduler, struct step *step, chain runners, uint32_t size)
{
    struct job *job = step->job = NEW(struct job);
    size_t count = 1;
    runners = runners ? runners : scheduler->runners;
    while (runners[count])
        count++;
    *job = (struct job){.step = step, .scheduler = scheduler, .schedule = NEW(struct schedule)};
    *job->schedule = (struct schedule){.runners = runners,
                                       .states = mem_alloc(count * sizeof(void *)),
                                       .serial = scheduler->added++,
                                       .priority = (step->priority << 32) + size};
    VEC_EACH (const struct step, earlier, &step->earlier)
        job_await(job, earlier->job);
    if (!job->schedule->awaited)
        make_due(job);
    return job;
}

struct job *scheduler_add(struct scheduler *scheduler, struct step *step, chain runners)
{
    return add(scheduler, step, runners, 0);
}

struct job *job_add_part(struct job *whole, struct step *step)
{
    /* The largest image goes first, so that it is not the one left running at the end. */
    uint32_t size = 0;
    struct stat info;
    VEC_EACH (const struct place, input, &step->inputs)
        size += stat(input->file->path, &info) == 0 ? (uint32_t)info.st_size : 0;
    struct job *part = add(whole->scheduler, step, NULL, size);
    part->whole = whole;
    vec_push(&whole->parts, part);
    job_await(whole, part);
    return part;
}

void job_cancel(struct job *job)
{
    if (job->state == JOB_DONE || job->is_cancelled)
        return;
    job->is_cancelled = true;
    if (job->schedule->process)
        process_stop(job->schedule->process);
    VEC_EACH (struct job, part, &job->parts)
        job_cancel(part);
}

const struct process *job_process(const struct job *job)
{
    return job->schedule->process;
}

bool job_await(struct job *job, struct job *other)
{
    if (other->state == JOB_DONE)
        return true;
    vec_push(&other->schedule->dependents, job);
    job->schedule->awaited++;
    job->state = JOB_WAITING;
    return false;
}

bool job_await_slot(struct job *job)
{
    if (!job->schedule->has_slot) {
        job->state = JOB_READY;
        heap_push(&job->scheduler->slot_queue, job);
    }
    return job->schedule->has_slot;
}

void job_retry(struct job *job)
{
    job->state = JOB_WAITING;
    vec_push(&job->scheduler->retries, job);
}

static void on_output(struct process *process, int fd, const char *data, size_t size)
{
    spool_add(&((struct job *)process->owner)->output, fd, data, size);
}

static void on_finish(struct process *process)
{
    struct job *job = process->owner;
    vec_push(&job->scheduler->exited, job);
}

void job_run(struct job *job, struct process *process)
{
    job->state = JOB_RUNNING;
    job->schedule->process = process;
    job->scheduler->without_slot += !job->schedule->has_slot;
    process->owner = job;
    process->on_output = process->on_output ? process->on_output : on_output;
    process->on_finish = on_finish;
    process_start(process);
}

static void retire(struct job *job)
{
    job->state = JOB_DONE;
    job->scheduler->done++;
    VEC_EACH (struct job, part, &job->parts)
        job_cancel(part);
    if (job->on_done && !job->is_cancelled)
        job->on_done(job);
    VEC_EACH (struct job, dependent, &job->schedule->dependents)
        if (--dependent->schedule->awaited == 0)
            make_due(dependent);
}

static enum progress call_runner(struct job *job)
{
    struct schedule *schedule = job->schedule;
    const struct runner *runner = schedule->runners[schedule->runner];
    void **state = &schedule->states[schedule->runner];
    if (schedule->is_returning)
        return runner->finish ? runner->finish(job, *state) : PROGRESS_PASS;
    if (job->is_cancelled) {
        if (*state && runner->cancel)
            runner->cancel(job, *state);
        return PROGRESS_DONE;
    }
    *state = *state ? *state : mem_alloc(runner->state_size);
    return runner->start ? runner->start(job, *state) : PROGRESS_PASS;
}

/* Takes JOB as far as it can go without waiting. */
static void advance(struct job *job)
{
    struct schedule *schedule = job->schedule;
    for (enum progress progress; (progress = call_runner(job)) != PROGRESS_WAIT;) {
        schedule->is_returning |= progress == PROGRESS_DONE;
        if (!schedule->is_returning) {
            schedule->runner++;
        } else if (schedule->runner-- == 0) {
            retire(job);
            break;
        }
    }
    if (schedule->has_slot && job->state != JOB_RUNNING) {
        schedule->has_slot = false;
        job->scheduler->with_slot--;
    }
}

static void take_exited(struct scheduler *scheduler)
{
    struct job *job = scheduler->exited.items[--scheduler->exited.count];
    --*(job->schedule->has_slot ? &scheduler->with_slot : &scheduler->without_slot);
    job->schedule->has_slot = false;
    job->schedule->process = NULL;
    job->state = JOB_READY;
    advance(job);
}

/* A job that is due may come to want the slot more. */
static bool grant_slot(struct scheduler *scheduler)
{
    struct jobs *queue = &scheduler->slot_queue;
    if (!queue->count ||
        (scheduler->due.count && precedes(scheduler->due.items[0], queue->items[0])) ||
        !slots_reserve(scheduler->with_slot + 1, scheduler->settings))
        return false;
    struct job *job = heap_pop(queue);
    job->schedule->has_slot = true;
    scheduler->with_slot++;
    advance(job);
    return true;
}

static void advance_all(struct scheduler *scheduler)
{
    VEC_EACH (struct job, job, &scheduler->retries)
        make_due(job);
    scheduler->retries.count = 0;
    for (;;) {
        if (scheduler->exited.count) {
            take_exited(scheduler);
        } else if (!grant_slot(scheduler)) {
            if (!scheduler->due.count)
                break;
            advance(heap_pop(&scheduler->due));
            /* Thousands may be due, and meanwhile no core should be idle. */
            if (scheduler->with_slot || cleanup_signal())
                process_peek();
        }
    }
    slots_trim(scheduler->with_slot);
}

static void poll_runners(const struct scheduler *scheduler)
{
    for (chain runner = scheduler->runners; *runner; runner++)
        if ((*runner)->poll)
            (*runner)->poll();
}

void scheduler_run(struct scheduler *scheduler)
{
    for (advance_all(scheduler); scheduler->with_slot || scheduler->without_slot ||
                                 scheduler->retries.count || scheduler->slot_queue.count;
         advance_all(scheduler)) {
        poll_runners(scheduler);
        process_poll(scheduler->slot_queue.count || scheduler->retries.count ? SLOT_RETRY_MS
                                                                             : IDLE_MS);
        if (scheduler->tick)
            scheduler->tick(scheduler);
    }
    if (scheduler->done != scheduler->added)
        BUG("%zu jobs wait for each other", scheduler->added - scheduler->done);
    for (chain runner = scheduler->runners; *runner; runner++)
        if ((*runner)->close)
            (*runner)->close();
}
