#include "base/fs.h"

#include "base/cleanup.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glob.h>
#include <limits.h>
#include <linux/magic.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/statfs.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

/* As many as Linux follows. */
enum { MOST_LINKS = 40 };
enum { SETTLING_SECONDS = 2 };
/* Up to this size, a file is copied sooner than it is mapped. */
enum { LARGEST_COPY = 65536 };

char *path_join(const char *dir, const char *name)
{
    if (*name == '/')
        return str_copy(name);
    return str_format("%s%s%s", dir, str_ends(dir, "/") ? "" : "/", name);
}

const char *path_base(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_dir(const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return str_copy(".");
    return mem_copy(path, slash == path ? 1 : (size_t)(slash - path));
}

const char *path_suffix(const char *path)
{
    const char *dot = strrchr(path_base(path), '.');
    return dot ? dot + 1 : "";
}

const char *path_absolute(const char *path)
{
    const char *cwd = *path == '/' ? NULL : path_real(".");
    return cwd ? path_join(cwd, path) : path;
}

const char *path_real(const char *path)
{
    char *real = realpath(path, NULL);
    mem_adopt(real, free);
    return real;
}

const char *path_follow(const char *path)
{
    char target[PATH_MAX];
    for (unsigned links = 0; links <= MOST_LINKS; links++) {
        ssize_t length = readlink(path, target, sizeof target);
        if (length < 0)
            return errno == EINVAL ? path : NULL;
        path = path_join(path_dir(path), mem_copy(target, (size_t)length));
    }
    return NULL;
}

struct strs path_list(const char *name)
{
    return strs_split(getenv(name), ":");
}

static mode_t mode_of(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 ? info.st_mode : 0;
}

const char *path_from(const char *folder, const char *path)
{
    struct buf way = {0};
    const char *rest;
    for (; !(rest = str_after(path, path_join(folder, ""))); folder = path_dir(folder))
        buf_text(&way, "../");
    return str_format("%s%s", buf_string(&way), rest);
}

const char *path_relative(const char *path)
{
    const char *folder = path_real(path_dir(path)), *here = path_real(".");
    return folder && here ? path_from(here, path_join(folder, path_base(path))) : path;
}

bool fs_exists(const char *path)
{
    return mode_of(path) != 0;
}

bool fs_is_file(const char *path)
{
    return S_ISREG(mode_of(path));
}

bool fs_is_dir(const char *path)
{
    return S_ISDIR(mode_of(path));
}

bool fs_is_program(const char *path)
{
    return fs_is_file(path) && access(path, X_OK) == 0;
}

bool fs_is_script(const char *path)
{
    char start[2];
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return false;
    bool script = read(fd, start, 2) == 2 && memcmp(start, "#!", 2) == 0;
    close(fd);
    return script;
}

bool fs_is_replaceable(const char *path)
{
    return !str_equal(path, "-") && !str_after(path, "/dev/") &&
           (fs_is_file(path) || !fs_exists(path));
}

bool fs_world_writable(const char *path)
{
    return mode_of(path) & S_IWOTH;
}

const char *fs_identity_of(const struct stat *info)
{
    return str_format("%lx.%lx.%lx.%lx.%lx.%lx", info->st_ino, info->st_size, info->st_mtim.tv_sec,
                      info->st_mtim.tv_nsec, info->st_ctim.tv_sec, info->st_ctim.tv_nsec);
}

const char *fs_identity(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 ? fs_identity_of(&info) : "-";
}

bool fs_dates_next_write(const char *path, const struct stat *info)
{
    struct statfs system;
    int fd = time(NULL) - info->st_ctime > SETTLING_SECONDS ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (fd < 0)
        return false;
    /* A file system that cannot be written to has no fdatasync. */
    bool does = fstatfs(fd, &system) == 0 && system.f_type != TMPFS_MAGIC &&
                system.f_type != RAMFS_MAGIC && (fdatasync(fd) == 0 || system.f_flags & ST_RDONLY);
    close(fd);
    return does;
}

struct strs fs_glob(const char *dir, const char *pattern)
{
    struct buf literal = {0};
    for (; *dir; dir++) {
        if (strchr("*?[\\", *dir))
            buf_char(&literal, '\\');
        buf_char(&literal, *dir);
    }
    struct strs paths = {0};
    glob_t found;
    if (glob(path_join(buf_string(&literal), pattern), 0, NULL, &found) != 0)
        return paths;
    for (size_t i = 0; i < found.gl_pathc; i++)
        vec_push(&paths, str_copy(found.gl_pathv[i]));
    globfree(&found);
    return paths;
}

struct strs fs_list(const char *dir)
{
    struct strs names = {0};
    DIR *stream = opendir(dir);
    if (!stream)
        return names;
    for (const struct dirent *entry; (entry = readdir(stream));)
        if (!str_equal(entry->d_name, ".") && !str_equal(entry->d_name, ".."))
            vec_push(&names, str_copy(entry->d_name));
    closedir(stream);
    strs_sort(&names);
    return names;
}

bool fs_read_fd(int fd, size_t limit, struct buf *into)
{
    char chunk[16384];
    struct stat info;
    buf_add(into, "", 0);
    if (fstat(fd, &info) == 0 && S_ISREG(info.st_mode) && (uint64_t)info.st_size > limit) {
        errno = EFBIG;
        return false;
    }
    for (ssize_t got; (got = read(fd, chunk, sizeof chunk)) != 0;) {
        if (got < 0 && errno == EINTR && !cleanup_signal())
            continue;
        if (got < 0)
            return false;
        if (into->size + (size_t)got > limit) {
            errno = EFBIG;
            return false;
        }
        buf_add(into, chunk, (size_t)got);
    }
    return true;
}

/* Closes FD, keeping the errno of an earlier failure. */
static bool finish(int fd, bool ok)
{
    int cause = errno;
    if (close(fd) != 0 && ok)
        return false;
    errno = cause;
    return ok;
}

bool fs_read(const char *path, size_t limit, struct buf *into)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    return fd >= 0 && finish(fd, fs_read_fd(fd, limit, into));
}

const char *fs_text(const char *path)
{
    struct buf text = {0};
    return fs_read(path, (size_t)64 << 20, &text) ? text.data : NULL;
}

bool fs_write_fd(int fd, const void *data, size_t size)
{
    for (const char *rest = data; size;) {
        ssize_t put = write(fd, rest, size);
        if (put >= 0) {
            rest += put;
            size -= (size_t)put;
            continue;
        }
        if (errno != EAGAIN && errno != EINTR)
            return false;
        bool interrupted = errno == EINTR || poll(&(struct pollfd){fd, POLLOUT, 0}, 1, -1) < 0;
        if (interrupted && cleanup_signal())
            return false;
    }
    return true;
}

/* ext4 sends a file to the disk as it is closed if it was truncated, even when it was empty. */
int fs_open_anew(const char *path)
{
    struct stat info;
    int fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (fd < 0 || (fstat(fd, &info) == 0 && (!info.st_size || ftruncate(fd, 0) == 0)))
        return fd;
    finish(fd, false);
    return -1;
}

bool fs_write(const char *path, const void *data, size_t size)
{
    /* With nothing to write, only truncating gives it a new time. */
    int fd = size ? fs_open_anew(path) : open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    return fd >= 0 && finish(fd, fs_write_fd(fd, data, size));
}

bool fs_copy(const char *from, const char *to)
{
    struct view bytes;
    bool copied = view_open(&bytes, from) && fs_write(to, bytes.data, bytes.size);
    view_close(&bytes);
    return copied;
}

mode_t fs_usual_mode(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

struct draft draft_open(const char *path, mode_t mode)
{
    char *own_path = str_format("%s.XXXXXX", path);
    struct draft draft = {mkostemp(own_path, O_CLOEXEC), path, own_path};
    if (draft.fd >= 0 && fchmod(draft.fd, mode) != 0) {
        draft_close(draft, false);
        draft.fd = -1;
    }
    return draft;
}

bool draft_close(struct draft draft, bool is_whole)
{
    if (finish(draft.fd, is_whole) && rename(draft.own_path, draft.path) == 0)
        return true;
    int cause = errno;
    unlink(draft.own_path);
    errno = cause;
    return false;
}

bool fs_publish(const char *path, const void *data, size_t size, mode_t mode)
{
    struct draft draft = draft_open(path, mode);
    return draft.fd >= 0 && draft_close(draft, fs_write_fd(draft.fd, data, size));
}

bool fs_make_dirs(const char *path, mode_t mode)
{
    if (fs_is_dir(path))
        return true;
    const char *parent = path_dir(path);
    if (str_equal(parent, path) || !fs_make_dirs(parent, mode))
        return false;
    /* chmod, because the umask must not narrow a folder that a team shares. */
    return mkdir(path, mode) == 0 ? chmod(path, mode) == 0 : fs_is_dir(path);
}

bool fs_own_dir(const char *path, mode_t barred)
{
    struct stat info;
    return fs_make_dirs(path, 0700) && lstat(path, &info) == 0 && S_ISDIR(info.st_mode) &&
           info.st_uid == geteuid() && !(info.st_mode & barred);
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk)
{
    (void)info, (void)type, (void)walk;
    remove(path);
    return 0;
}

void fs_remove_tree(const char *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

/* The first few files that are open. Only their pages come back once they were released. */
static struct mapping {
    const char *start, *end;
} mappings[4];

static void replace_mapping(const char *start, struct view view)
{
    for (struct mapping *one = mappings; one < mappings + COUNT(mappings); one++) {
        if (one->start == start) {
            *one = (struct mapping){view.data, view.data ? view.data + view.size : NULL};
            return;
        }
    }
}

static bool copy_into(struct view *view, int fd, size_t size)
{
    char *data = malloc(size);
    ssize_t got = data ? read(fd, data, size) : -1;
    if (got == (ssize_t)size) {
        *view = (struct view){data, size};
        return true;
    }
    if (got >= 0)
        errno = EIO;
    free(data);
    return false;
}

bool view_open(struct view *view, const char *path)
{
    *view = (struct view){"", 0};
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return false;
    struct stat info;
    if (fstat(fd, &info) != 0 || !S_ISREG(info.st_mode)) {
        errno = EINVAL;
        return finish(fd, false);
    }
    if (info.st_size == 0)
        return finish(fd, true);
    if (info.st_size <= LARGEST_COPY)
        return finish(fd, copy_into(view, fd, (size_t)info.st_size));
    /* Writable but private: libelf may convert headers in place. */
    void *data = mmap(NULL, (size_t)info.st_size, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_NORESERVE, fd, 0);
    if (data != MAP_FAILED)
        replace_mapping(NULL, *view = (struct view){data, (size_t)info.st_size});
    return finish(fd, data != MAP_FAILED);
}

void view_close(struct view *view)
{
    if (view->size > LARGEST_COPY) {
        replace_mapping(view->data, (struct view){0});
        munmap((void *)view->data, view->size);
    } else if (view->size) {
        free((void *)view->data);
    }
    *view = (struct view){"", 0};
}

void view_release(struct view part)
{
    enum { PAGE = 4096 };
    size_t lead = -(uintptr_t)part.data % PAGE;
    for (const struct mapping *one = mappings; part.size > lead && one < mappings + COUNT(mappings);
         one++)
        if (part.data >= one->start && part.data < one->end)
            madvise((char *)part.data + lead, (part.size - lead) / PAGE * PAGE, MADV_DONTNEED);
}

const char *view_find_rare(struct view view, const char *text)
{
    for (const char *at; view.size && (at = memchr(view.data, *text, view.size));
         view = view_from(view, 1))
        if (view_starts(view = view_from(view, (size_t)(at - view.data)), text))
            return at;
    return NULL;
}

bool view_starts(struct view view, const char *magic)
{
    return view.size >= strlen(magic) && memcmp(view.data, magic, strlen(magic)) == 0;
}

struct view view_slice(struct view view, uint64_t offset, uint64_t size)
{
    if (!size || offset > view.size || size > view.size - offset)
        return (struct view){"", 0};
    return (struct view){view.data + offset, size};
}

struct view view_from(struct view view, uint64_t offset)
{
    return view_slice(view, offset, view.size - offset);
}

struct view view_line(struct view view)
{
    const char *end = memchr(view.data, '\n', view.size);
    return (struct view){view.data, end ? (size_t)(end - view.data) : view.size};
}

bool view_equal(struct view a, struct view b)
{
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

uint64_t view_number(struct view view, uint64_t offset, size_t width)
{
    struct view bytes = view_slice(view, offset, width);
    uint64_t number = 0;
    while (bytes.size)
        number = number << 8 | (unsigned char)bytes.data[--bytes.size];
    return number;
}

const char *view_string(struct view view, uint64_t offset)
{
    if (offset >= view.size)
        return "";
    return mem_copy(view.data + offset, strnlen(view.data + offset, view.size - offset));
}
