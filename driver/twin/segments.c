/* Loads a file's data as the loader would, with none of its code. */
#include "twin/twin.h"

#include <elf.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* The last two are missing from the elf.h of glibc 2.35. */
enum { PAGE = 4096, MOST_SEGMENTS = 64, TAG_RELR_SIZE = 35, TAG_RELR = 36 };

static void relocate_each(char *base, const uint64_t *tags)
{
    const Elf64_Sym *symbols = (void *)(base + tags[DT_SYMTAB]);
    const Elf64_Rela *entries = (void *)(base + tags[DT_RELA]);
    for (size_t i = 0; i < tags[DT_RELASZ] / sizeof *entries; i++) {
        uint64_t type = ELF64_R_TYPE(entries[i].r_info);
        char *pointer = base + entries[i].r_addend;
        if (type == R_X86_64_64)
            pointer += symbols[ELF64_R_SYM(entries[i].r_info)].st_value;
        if (type == R_X86_64_64 || type == R_X86_64_RELATIVE)
            memcpy(base + entries[i].r_offset, &pointer, sizeof pointer);
    }
}

/* An even entry is an address. An odd one has a bit for each of the 63 words that follow. */
static void relocate_packed(char *base, const uint64_t *tags)
{
    const uint64_t *entries = (void *)(base + tags[TAG_RELR]);
    uintptr_t *next = (void *)base;
    for (size_t i = 0; i < tags[TAG_RELR_SIZE] / sizeof *entries; i++) {
        if (entries[i] % 2 == 0) {
            next = (void *)(base + entries[i]);
            *next++ += (uintptr_t)base;
            continue;
        }
        for (unsigned bit = 1; bit < 64; bit++, next++)
            if (entries[i] >> bit & 1)
                *next += (uintptr_t)base;
    }
}

static void relocate(char *base, const Elf64_Dyn *dynamic)
{
    uint64_t tags[TAG_RELR + 1] = {0};
    for (; dynamic->d_tag != DT_NULL; dynamic++)
        if (dynamic->d_tag > 0 && dynamic->d_tag <= TAG_RELR)
            tags[dynamic->d_tag] = dynamic->d_un.d_val;
    relocate_each(base, tags);
    relocate_packed(base, tags);
}

static char *reserve(const Elf64_Ehdr *header, const Elf64_Phdr *segments)
{
    uint64_t start = UINT64_MAX, end = 0;
    for (const Elf64_Phdr *one = segments; one < segments + header->e_phnum; one++) {
        if (one->p_type == PT_LOAD) {
            start = one->p_vaddr < start ? one->p_vaddr / PAGE * PAGE : start;
            end = one->p_vaddr + one->p_memsz;
        }
    }
    bool is_fixed = header->e_type == ET_EXEC;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): such a program has chosen its address. */
    void *wanted = is_fixed ? (void *)start : NULL;
    char *room = mmap(
        wanted, end - start, PROT_READ | PROT_WRITE,
        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (is_fixed ? MAP_FIXED_NOREPLACE : 0), -1, 0);
    require(room != MAP_FAILED, "making room for the file");
    return room - start;
}

char *map_data(const char *path)
{
    Elf64_Ehdr header = {0};
    Elf64_Phdr segments[MOST_SEGMENTS] = {0};
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    require(pread(fd, &header, sizeof header, 0) == sizeof header &&
                header.e_phnum <= MOST_SEGMENTS &&
                pread(fd, segments, sizeof segments, (off_t)header.e_phoff) > 0,
            "reading the file");
    char *base = reserve(&header, segments);
    const Elf64_Phdr *dynamic = NULL;
    for (const Elf64_Phdr *one = segments; one < segments + header.e_phnum; one++) {
        uint64_t lead = one->p_vaddr % PAGE;
        dynamic = one->p_type == PT_DYNAMIC ? one : dynamic;
        if (one->p_type == PT_LOAD && one->p_filesz)
            require(mmap(base + one->p_vaddr - lead, one->p_filesz + lead, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_FIXED | MAP_NORESERVE, fd,
                         (off_t)(one->p_offset - lead)) != MAP_FAILED,
                    "mapping the file");
    }
    close(fd);
    if (dynamic)
        relocate(base, (void *)(base + dynamic->p_vaddr));
    return base;
}
