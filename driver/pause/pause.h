/* A pass that is paused after the leading #include lines of its source, and forked for each
 * compile.
 *
 * A copy gives the bytes of a plain pass, for this reason. Up to the pause, the process has read no
 * byte of the source past its preamble, since it could not. All else that it has learnt is in the
 * recorder's log. So while the preamble and all those answers are the same, a new process would
 * reach the very state that the paused one is in. From there a copy reads what a new process would.
 *
 * It differs in three things. Some lines of the integration header are masked (text.h). Its
 * temporary files have other names, and its source another inode and other times, none of which a
 * pass with only CC1_SIZELESS options shows unless it asks for the time. And line ends follow the
 * source's text.
 *
 * Those can reach the compiler as text or as a size. As text they are no tokens, and the language
 * has one other way to read a file, so a pass is forked only if nothing that it reads spells
 * `embed`. As a size they raise the last line's number and the offsets of later files to at least
 * LEAST_PADDING, and keep their order. So a result is taken only if it has no number that large in
 * a message or a name, and no attachment of the kind that holds offsets. That a compiler with given
 * options has no further use for the size is tried (run/pause_test.h), and not assumed. */
#ifndef PAUSE_PAUSE_H
#define PAUSE_PAUSE_H

#include "base/fs.h"
#include "base/process.h"
#include "base/reason.h"
#include "cache/accesses.h"
#include "cache/action.h"
#include "cache/dependency.h"
#include "config/settings.h"
#include "pause/folder.h"
#include "plan/step.h"

/* The first argument of the sycl-cc that asks a paused process for a copy (modes/resume.h). */
#define RESUME_OPTION "--sycl-cc-internal-resume"
/* In the folder: a container of the arguments and the variables of a process that is to start. */
#define PAUSE_COMMAND "command"
#define PAUSE_LOG "log"
#define PAUSE_STDOUT "out-stdout"
#define PAUSE_STDERR "out-stderr"

/* What must stay as it was for a paused process to serve. */
struct pause_state {
    size_t preamble_size, padded_size;
    const char *preamble_digest, *files_digest;
    struct strs
        inputs; /* for each temporary one, its digest if it was used before the pause; else "" */
    struct strs variables; /* a digest of each NAME=VALUE, and of each NAME */
    struct dependencies dependencies;
};

/* One use of a pause by one pass. The caller sets the first three members. */
struct pause {
    const struct step *pass;
    const struct action *action;
    const struct settings *settings;

    const char *key;
    struct strs inputs, outputs; /* the pass's files that the paused process has in its folder */
    struct buf text;             /* of the source */
    struct pause_folder folder;
    struct pause_state state;
    bool is_new;
};

/* What a copy has done. */
struct pause_result {
    struct outcome outcome;
    const char *streams[2];
    struct accesses accesses;
    size_t headers_before, headers_after; /* that were read before the pause, and after it */
};

/* Sets the key, unless the pass is of a kind that cannot be paused. */
struct refusal pause_identify(struct pause *pause);
/* Takes the paused process that can serve the pass now, if there is one. */
bool pause_find(struct pause *pause);
/* Sets up PROCESS to get a copy: of the process that was found, or else of a new one. */
struct refusal pause_prepare(struct pause *pause, struct process *process);
/* After that process, which printed REPLY. Moves the outputs into place, unless it refuses.
 * After PAUSE_RESULT, a pause for the next edit would fare no better. */
struct refusal pause_conclude(struct pause *pause, const struct process *process, struct view reply,
                              struct pause_result *result);
/* Lets go of the paused process, whatever has happened. */
void pause_release(struct pause *pause);

/* What the paused process gets for the temporary input PATH of the pass (text.h). */
struct buf pause_input(const struct pause *pause, const char *path);
/* The name under which the paused process knows the file PATH of the pass. */
const char *pause_path_of(const struct pause *pause, const char *path);

#endif
