#include "runtime/openings.h"

#include "base/fs.h"
#include "base/regex.h"
#include "twin/protocol.h"

#include <string.h>

struct reader {
    struct openings all;
    struct opening *current; /* until its code first runs */
};

static void begin(struct reader *reader, const char *name, const char *opener)
{
    struct opening *opening = reader->current = NEW(struct opening);
    *opening =
        (struct opening){name, opener, .path = strchr(name, '/') && fs_exists(name) ? name : NULL};
    opening->error =
        opening->path ? "it is no library that this machine can load" : "there is no such file";
    vec_push(&reader->all, opening);
}

static void read_line(struct reader *reader, const char *line)
{
    struct opening *opening = reader->current;
    struct map parts = {0};
    const char *rest;
    if (regex_test("^file=(?<name>.*) \\[0\\];  dynamically loaded by (?<by>.*) \\[0\\]", line,
                   &parts)) {
        begin(reader, map_get(&parts, "name"), map_get(&parts, "by"));
    } else if (!opening) {
        return;
    } else if ((rest = str_after(line + strspn(line, " "), "trying file="))) {
        if (!opening->missing && fs_exists(rest)) {
            opening->path = rest;
            opening->error = "it is no library that this machine can load";
        }
    } else if (regex_test("^file=(?<name>.*) \\[0\\];  needed by (?<by>.*) \\[0\\]", line,
                          &parts)) {
        /* The loader stops at the first that it lacks, so the last one is that. */
        opening->missing = map_get(&parts, "name");
        opening->error = str_format("%s, which %s needs, is not found", opening->missing,
                                    path_base(map_get(&parts, "by")));
    } else if (regex_test("^(?<file>.*): error: \\w+ lookup error: (?<what>.*) \\(fatal\\)", line,
                          &parts)) {
        opening->missing = NULL;
        opening->error =
            str_format("%s: %s", (char *)map_get(&parts, "file"), (char *)map_get(&parts, "what"));
        opening->version = regex_first("version `([^']+)' not found", line);
        reader->current = NULL;
    } else if (str_after(line, "calling init: ") || str_after(line, "opening file=")) {
        opening->error = opening->missing = NULL;
        reader->current = NULL;
    }
}

static int merit(const struct opening *opening)
{
    return !opening->error ? 2 : opening->path != NULL;
}

struct openings openings_read(const char *log)
{
    struct reader reader = {0};
    struct openings openings = {0};
    struct map by_name = {0};
    log = str_replace(log, INHERITED_MARK, "");
    struct strs lines = regex_all(
        "^ *\\d+:\\t( *(?:file=|trying |calling init|opening |.*: error: ).*)", log, strlen(log));
    STR_EACH (line, &lines)
        read_line(&reader, line);
    VEC_EACH (struct opening, opening, &reader.all) {
        /* Two drivers may have one name, but the runtime seeks each adapter in several places. */
        const char *name = str_after(path_base(opening->opener), "libOpenCL")
                               ? opening->name
                               : path_base(opening->name);
        struct opening *earlier = map_get(&by_name, name);
        if (!earlier) {
            map_put(&by_name, name, opening);
            vec_push(&openings, opening);
        } else if (merit(opening) > merit(earlier)) {
            *earlier = *opening;
        }
    }
    return openings;
}
