/* The part of the recorder that knows the folders of RECORDER_FOLDERS. */
#include "preload/interpose.h"
#include "preload/note.h"

#include <limits.h>

enum { MOST_FOLDERS = 64, WIDEST = sizeof(uint32_t) };

static struct folder {
    const char *path;
    unsigned noted; /* a bit for each kind of access */
} folders[MOST_FOLDERS];
static size_t folder_count;

void folders_load(void)
{
    const char *given = value_of(RECORDER_FOLDERS);
    static char *list;
    list = given ? strdup(given) : NULL;
    while (list && folder_count < MOST_FOLDERS)
        folders[folder_count++].path = strsep(&list, "\n");
    if (list || (given && !folder_count))
        note_any_folder();
}

bool has_folders(void)
{
    return folder_count;
}

void note_any_folder(void)
{
    note(ACCESS_FOLDER, "", true);
}

static bool holds(const char *text, size_t size, size_t width, const char *path)
{
    size_t length = strnlen(path, PATH_MAX);
    if (width == 1)
        return memmem(text, size, path, length);
    char wide[length * WIDEST + 1];
    memset(wide, 0, sizeof wide);
    for (size_t i = 0; i < length; i++)
        wide[i * width] = path[i];
    return memmem(text, size * width, wide, length * width);
}

bool names_folder(const char *text, size_t size)
{
    for (const struct folder *folder = folders; folder < folders + folder_count; folder++)
        if (holds(text, size, 1, folder->path))
            return true;
    return false;
}

static void note_once(enum access_kind kind, struct folder *folder)
{
    if (!(folder->noted >> kind & 1))
        note(kind, folder->path, true);
    folder->noted |= 1U << kind;
}

void note_folders(enum access_kind kind, const char *text, size_t size, size_t width)
{
    for (struct folder *folder = folders; folder < folders + folder_count; folder++)
        if (holds(text, size, width, folder->path))
            note_once(kind, folder);
}

uint64_t absolute_folders_in(const char *text, size_t size)
{
    uint64_t set = 0;
    for (size_t i = 0; i < folder_count; i++)
        if (*folders[i].path == '/' && holds(text, size, 1, folders[i].path))
            set |= UINT64_C(1) << i;
    return set;
}

void note_folder_set(uint64_t set)
{
    for (size_t i = 0; i < folder_count; i++)
        if (set >> i & 1)
            note_once(ACCESS_FOLDER, &folders[i]);
}
