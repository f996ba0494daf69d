/* What the parts of the recorder library share. */
#ifndef PRELOAD_NOTE_H
#define PRELOAD_NOTE_H

#include "preload/recorder.h"

#include <stdbool.h>
#include <stddef.h>

#pragma GCC visibility push(hidden)

/* Opens the log, unless that has been done. */
void start(void);
/* Adds an entry to the log, unless TEXT is NULL. */
void note(enum access_kind kind, const char *text, bool found);

void loading_start(void);
/* Call this before a library is closed. */
void note_libraries(void);
/* The same, and what the loader has logged since the last call. */
void note_loading(void);
void loading_end(void);

/* Says whether the libraries that are loaded next will find the C library's functions before ours.
 */
void rebind_next(bool is_needed);

struct stand_in {
    const char *name;
    void (*code)(void);
};
/* Puts stand_in_NAME into the table by which such libraries are rebound. */
#define LIST_STAND_IN(name)                                                                        \
    __attribute__((used, section("stand_ins"))) static const struct stand_in listed_##name = {     \
        #name, (void (*)(void))stand_in_##name};

void maths_start(void);
void note_maths(void);

void folders_load(void);
bool has_folders(void);
bool names_folder(const char *text, size_t size);
/* Notes each folder that TEXT names, once. It has SIZE characters of WIDTH bytes. */
void note_folders(enum access_kind kind, const char *text, size_t size, size_t width);
/* For when we cannot see which. */
void note_any_folder(void);
/* A set has a bit for each folder. */
uint64_t absolute_folders_in(const char *text, size_t size);
void note_folder_set(uint64_t set);

static inline uint64_t size_bit(size_t size)
{
    return UINT64_C(1) << size % 64;
}
/* A process with folders calls this for each word that it has looked up and found, if that has one
 * of these sizes, or that of a directive that it reads. */
void read_mention(const char *word, size_t size);
extern uint64_t sizes_of_mentions;

/* Whether this process is a compiler whose literals read_literals can find. */
bool literals_are_known(void);
/* Notes the folders in those that lie in memory from BLOCK to END. */
void read_literals(const char *block, const char *end);
/* The same for the strings that the preprocessor has made. */
void read_scratch_space(const char *block, const char *end);

/* A process with folders calls this as it starts. */
void slabs_watch(void);
/* It calls this as it ends, for what has not been read yet. */
void slabs_read(void);

void messages_start(void);
void messages_end(void);

#pragma GCC visibility pop

#endif
