/* A library for LD_AUDIT, which the loader puts into each program that a wrapper script starts. In
 * the one that is the real tool, it reports how that was called. It shares no code with sycl-cc,
 * and runs before the program's own libraries are loaded. */
#include "preload/observer.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <link.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { STOPPED_STATUS = 125, INTERPRETER_WORDS = 2 };

unsigned la_version(unsigned version)
{
    return version;
}

static bool is_named(const char *program, const char *patterns)
{
    const char *name = strrchr(program, '/') ? strrchr(program, '/') + 1 : program;
    char pattern[NAME_MAX + 1];
    for (size_t length; *patterns; patterns += length + (patterns[length] == '/')) {
        length = strcspn(patterns, "/");
        snprintf(pattern, sizeof pattern, "%.*s", (int)length, patterns);
        if (fnmatch(pattern, name, 0) == 0)
            return true;
    }
    return false;
}

static bool has_word(char **argv, const char *word)
{
    for (; *argv; argv++)
        if (strcmp(*argv, word) == 0)
            return true;
    return false;
}

/* Copies the kernel's list of our arguments, which includes a loader's. TO may be NULL. Returns
 * their number. */
static int copy_words(FILE *to)
{
    FILE *from = fopen("/proc/self/cmdline", "re");
    int words = 0;
    for (int byte; from && (byte = getc(from)) != EOF; words += !byte)
        if (to)
            putc(byte, to);
    if (from)
        fclose(from);
    return words;
}

/* NULL if it exists already: the first writer wins. */
static FILE *create(const char *folder, const char *name)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return fopen(path, "wxe");
}

static void write_surroundings(FILE *to)
{
    struct stat places[3] = {0};
    mode_t mask = umask(0);
    umask(mask);
    stat(".", &places[0]);
    fstat(STDOUT_FILENO, &places[1]);
    fstat(STDERR_FILENO, &places[2]);
    fprintf(to, "%o", mask);
    for (size_t i = 0; i < sizeof places / sizeof *places; i++)
        fprintf(to, " %lx.%lx", places[i].st_dev, places[i].st_ino);
    putc(0, to);
}

static void write_report(FILE *report, bool replaces_script, int argc, char **variables)
{
    char program[PATH_MAX] = "";
    int words = copy_words(NULL), count = 0;
    while (variables[count])
        count++;
    if (readlink("/proc/self/exe", program, sizeof program - 1) < 0)
        return;
    fprintf(report, "%d%c", replaces_script, 0);
    write_surroundings(report);
    fprintf(report, "%s%c%d%c%d%c%d%c", program, 0, words - argc, 0, words, 0, count, 0);
    copy_words(report);
    for (; *variables; variables++)
        fprintf(report, "%s%c", *variables, 0);
}

/* An interpreter has the script among its first arguments, also by way of env. */
static bool interprets_script(int argc, char **argv)
{
    for (int at = 1; at < argc && at <= INTERPRETER_WORDS; at++) {
        char magic[2] = "";
        int fd = open(argv[at], O_RDONLY | O_CLOEXEC | O_NONBLOCK);
        struct stat info;
        bool is_script = fd >= 0 && fstat(fd, &info) == 0 && S_ISREG(info.st_mode) &&
                         read(fd, magic, sizeof magic) > 0 &&
                         memcmp(magic, "#!", sizeof magic) == 0;
        if (fd >= 0)
            close(fd);
        if (is_script)
            return true;
    }
    return false;
}

__attribute__((constructor)) static void observe(int argc, char **argv, char **variables)
{
    char *folder = getenv(OBSERVER_FOLDER);
    const char *names = getenv(OBSERVER_NAMES), *word = getenv(OBSERVER_WORD),
               *parent = getenv(OBSERVER_PARENT);
    if (!folder || !*folder || !names || !word || !parent || argc < 1)
        return;
    bool replaces_script = getppid() == strtol(parent, NULL, 10);
    /* A script may also run the tool for a purpose of its own, such as to ask for its version. */
    bool is_tool = is_named(argv[0], names) && (replaces_script || has_word(argv, word));
    FILE *file = create(folder, START_FILE);
    if (file)
        write_surroundings(file);
    else if (is_tool && (file = create(folder, REPORT_FILE)))
        write_report(file, replaces_script, argc, variables);
    else if (has_word(argv, word) && !interprets_script(argc, argv))
        file = create(folder, HANDED_ON_FILE);
    if (file)
        fclose(file);
    if (is_tool && getenv(OBSERVER_STOP))
        _exit(STOPPED_STATUS);
    /* What the tool itself starts is not the script's doing. */
    if (is_tool)
        memset(folder, 0, strlen(folder));
}
