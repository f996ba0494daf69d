#include "objects/archive.h"

#include "base/map.h"

#include <ar.h>
#include <ctype.h>
#include <stdlib.h>

bool archive_is_thin(struct view bytes)
{
    return view_starts(bytes, "!<thin>\n");
}

bool archive_is(struct view bytes)
{
    return view_starts(bytes, ARMAG) || archive_is_thin(bytes);
}

/* NAME is a header's name field: "file.o/", or "/N" for the name at offset N of NAMES. */
static const char *member_name(const char *name, struct view names)
{
    if (*name != '/')
        return str_until(name, "/");
    uint64_t offset = strtoull(name + 1, NULL, 10);
    struct view rest = view_slice(names, offset, names.size - offset);
    const char *end = memmem(rest.data, rest.size, "/\n", 2);
    return mem_copy(rest.data, end ? (size_t)(end - rest.data) : 0);
}

static bool visit_file(const char *folder, const char *name, member_visitor *visit, void *context)
{
    struct view bytes;
    bool intact = view_open(&bytes, path_join(folder, name));
    if (view_starts(bytes, ARMAG))
        intact = binary_members(bytes, visit, context);
    else if (intact)
        visit(name, bytes, context);
    view_close(&bytes);
    return intact;
}

/* libelf does not read these. Only the two tables have content; the members are other files. */
static bool thin_members(const char *path, struct view bytes, member_visitor *visit, void *context)
{
    const char *folder = path_dir(path);
    struct view names = {"", 0};
    struct map seen = {0};
    bool intact = true;
    struct ar_hdr header;
    for (size_t at = SARMAG; at < bytes.size;) {
        if (bytes.size - at < sizeof header)
            return false;
        memcpy(&header, bytes.data + at, sizeof header);
        at += sizeof header;
        const char *name = mem_copy(header.ar_name, sizeof header.ar_name);
        if (*name == '/' && !isdigit((unsigned char)name[1])) {
            uint64_t size = strtoull(mem_copy(header.ar_size, sizeof header.ar_size), NULL, 10);
            if (size > bytes.size - at)
                return false;
            if (name[1] == '/')
                names = view_slice(bytes, at, size);
            at += size + size % 2;
        } else if (map_add(&seen, name = member_name(name, names))) {
            /* A nested archive is named once for each of its members. */
            intact &= visit_file(folder, name, visit, context);
        }
    }
    return intact;
}

bool archive_members(const char *path, struct view bytes, member_visitor *visit, void *context)
{
    if (archive_is_thin(bytes))
        return thin_members(path, bytes, visit, context);
    return binary_members(bytes, visit, context);
}
