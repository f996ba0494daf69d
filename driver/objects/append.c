#include "objects/append.h"

#include "objects/binary.h"

#include <elf.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { ALIGNMENT = 8 };

/* What replaces the end of the file, from START on. */
struct tail {
    uint64_t start;
    struct buf bytes;
    Elf64_Ehdr header;
};

/* The tables of sections and of their names mostly end the file, and are then written anew there.
 */
static uint64_t start_of_tables(struct view file, const Elf64_Ehdr *header,
                                const Elf64_Shdr *sections)
{
    const Elf64_Shdr *names = &sections[header->e_shstrndx];
    if (header->e_shoff + header->e_shnum * sizeof *sections != file.size)
        return file.size;
    uint64_t start = names->sh_offset + names->sh_size + ALIGNMENT > header->e_shoff &&
                             names->sh_offset < header->e_shoff
                         ? names->sh_offset
                         : header->e_shoff;
    for (const Elf64_Shdr *one = sections; one < sections + header->e_shnum; one++)
        if (one != names && one->sh_type != SHT_NOBITS && one->sh_offset + one->sh_size > start)
            return file.size;
    return start;
}

static bool make_tail(struct tail *tail, struct view file, const char *name, Elf64_Shdr added,
                      struct view bytes)
{
    Elf64_Ehdr *header = &tail->header;
    if (!binary_is(file) || !binary_is_whole(file) || file.data[EI_CLASS] != ELFCLASS64)
        return false;
    memcpy(header, file.data, sizeof *header);
    if (header->e_shnum >= SHN_LORESERVE - 1 || header->e_shstrndx >= header->e_shnum)
        return false;
    size_t table_size = header->e_shnum * sizeof added;
    Elf64_Shdr *sections = mem_copy(file.data + header->e_shoff, table_size),
               *names = &sections[header->e_shstrndx];
    if (names->sh_type != SHT_STRTAB)
        return false;
    tail->start = start_of_tables(file, header, sections);
    buf_add(&tail->bytes, file.data + names->sh_offset, names->sh_size);
    buf_add(&tail->bytes, name, strlen(name) + 1);
    added.sh_name = (Elf64_Word)names->sh_size;
    added.sh_offset = tail->start + tail->bytes.size;
    names->sh_offset = tail->start;
    names->sh_size = tail->bytes.size;
    buf_add(&tail->bytes, bytes.data, bytes.size);
    while ((tail->start + tail->bytes.size) % ALIGNMENT)
        buf_char(&tail->bytes, '\0');
    header->e_shoff = tail->start + tail->bytes.size;
    header->e_shnum++;
    buf_add(&tail->bytes, sections, table_size);
    buf_add(&tail->bytes, &added, sizeof added);
    return true;
}

bool section_append(const char *path, const char *name, struct view bytes)
{
    Elf64_Shdr added = {
        .sh_type = SHT_PROGBITS, .sh_flags = SHF_EXCLUDE, .sh_size = bytes.size, .sh_addralign = 1};
    struct tail tail = {0};
    struct view file;
    bool is_usual = view_open(&file, path) && make_tail(&tail, file, name, added, bytes);
    size_t size = file.size;
    view_close(&file);
    int fd = is_usual ? open(path, O_RDWR | O_CLOEXEC) : -1;
    if (fd < 0)
        return false;
    /* The part that is new goes first, since only that can lack space. */
    size_t old = size - tail.start;
    bool has_room = lseek(fd, 0, SEEK_END) >= 0 &&
                    fs_write_fd(fd, tail.bytes.data + old, tail.bytes.size - old);
    bool is_sound = has_room
                        ? pwrite(fd, tail.bytes.data, old, (off_t)tail.start) == (ssize_t)old &&
                              pwrite(fd, &tail.header, sizeof tail.header, 0) == sizeof tail.header
                        : ftruncate(fd, (off_t)size) == 0;
    is_sound &= close(fd) == 0;
    if (!is_sound)
        unlink(path);
    return has_room && is_sound;
}
