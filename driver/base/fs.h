/* Paths and files. Functions that fail leave the cause in errno. */
#ifndef BASE_FS_H
#define BASE_FS_H

#include "base/str.h"

#include <sys/stat.h>

/* NAME under DIR, or NAME itself when it is absolute. */
char *path_join(const char *dir, const char *name);
const char *path_base(const char *path);
char *path_dir(const char *path);
/* What follows the last dot of the base name, or "". */
const char *path_suffix(const char *path);
const char *path_absolute(const char *path);
/* The way from FOLDER to PATH, which are absolute, by their names alone. */
const char *path_from(const char *folder, const char *path);
/* The way to PATH from the working folder; PATH itself if its folder does not exist. */
const char *path_relative(const char *path);
/* With links resolved; NULL when PATH does not exist. */
const char *path_real(const char *path);
/* Where the link PATH leads in the end, PATH itself if it is no link, or NULL. Much cheaper than
 * path_real, but the folders in the result may be links or "..". */
const char *path_follow(const char *path);
/* The folders of a colon list in variable NAME. */
struct strs path_list(const char *name);

bool fs_exists(const char *path);
bool fs_is_file(const char *path);
bool fs_is_dir(const char *path);
bool fs_is_program(const char *path);
bool fs_is_script(const char *path);
/* Whether a new file may take the place of PATH: false for "-", a pipe or a device. */
bool fs_is_replaceable(const char *path);
bool fs_world_writable(const char *path);
/* Changes whenever the file is written, replaced, created or removed. */
const char *fs_identity(const char *path);
const char *fs_identity_of(const struct stat *info);
/* Whether the file is sure to get another identity with its next change. File systems keep time in
 * ticks of up to two seconds, so it must have been left alone for longer. And a write through a
 * mapping is dated only if it meets a clean page, so this flushes the file. */
bool fs_dates_next_write(const char *path, const struct stat *info);
/* Sorted matches of a shell pattern below DIR, whose own name is taken literally. */
struct strs fs_glob(const char *dir, const char *pattern);
/* Sorted names in DIR. */
struct strs fs_list(const char *dir);

/* Appends the whole file, pipes included. Fails with EFBIG past LIMIT bytes. */
bool fs_read(const char *path, size_t limit, struct buf *into);
bool fs_read_fd(int fd, size_t limit, struct buf *into);
/* A small text file, or NULL. */
const char *fs_text(const char *path);
bool fs_write_fd(int fd, const void *data, size_t size);
/* Opens PATH for writing, as an empty file. Returns -1 on failure. */
int fs_open_anew(const char *path);
/* Writes in place, as a tool would. */
bool fs_write(const char *path, const void *data, size_t size);
bool fs_copy(const char *from, const char *to);
/* The mode that a tool would give a new file. */
mode_t fs_usual_mode(void);

/* A file that is written under another name and then renamed, so readers see all of it or none. */
struct draft {
    int fd; /* -1 if it could not be made */
    const char *path, *own_path;
};
struct draft draft_open(const char *path, mode_t mode);
/* Puts it in its place if IS_WHOLE, and else removes it. */
bool draft_close(struct draft draft, bool is_whole);
/* Writes through a draft. */
bool fs_publish(const char *path, const void *data, size_t size, mode_t mode);
bool fs_make_dirs(const char *path, mode_t mode);
/* Makes the folder if need be. False unless it is ours, no link, and has none of the mode bits
 * BARRED. */
bool fs_own_dir(const char *path, mode_t barred);
void fs_remove_tree(const char *path);

/* Read-only bytes. Those from view_open are valid until view_close. */
struct view {
    const char *data;
    size_t size;
};

bool view_open(struct view *view, const char *path);
void view_close(struct view *view);
/* Says that a part of an open file will not be read soon, so that it takes no memory. */
void view_release(struct view part);
bool view_starts(struct view view, const char *magic);
/* As memmem, but much quicker for a short TEXT whose first character is rare. */
const char *view_find_rare(struct view view, const char *text);
/* SIZE bytes at OFFSET; empty when they are out of range. */
struct view view_slice(struct view view, uint64_t offset, uint64_t size);
/* All from OFFSET on. */
struct view view_from(struct view view, uint64_t offset);
/* The first line, without its end. */
struct view view_line(struct view view);
bool view_equal(struct view a, struct view b);
/* The little-endian number of WIDTH bytes at OFFSET; 0 when out of range. */
uint64_t view_number(struct view view, uint64_t offset, size_t width);
/* The string at OFFSET, up to a NUL or the end. */
const char *view_string(struct view view, uint64_t offset);

#endif
