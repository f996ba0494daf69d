/* The part of the recorder that sees whether a tool's arithmetic may depend on the processor. A
 * compiler folds a call such as sin(0.5) by making it, and a maths library has other code for each
 * kind of processor, whose last digit may differ.
 *
 * Intel's library calls each function through a pointer, which it sets at the first call. So where
 * the program has that library built in and names those pointers, we see which functions it has
 * used. */
#include "preload/dynamic.h"
#include "preload/interpose.h"
#include "preload/kernel.h"
#include "preload/note.h"

#include <fcntl.h>
#include <gnu/lib-names.h>
#include <sys/mman.h>
#include <sys/syscall.h>

#define POINTER_START "__libm_"
#define POINTER_MARK "_chosen_core_func"
enum { MOST_POINTERS = 256 };

static struct {
    const uintptr_t *place;
    uintptr_t first_value;
} pointers[MOST_POINTERS];
static size_t pointer_count; /* more than there is room for, after an overflow */
static bool is_of_system;
static bool is_seen; /* any use of another library than the system's shows in the pointers */

/* Whether NAME starts with a function that has only one right result, and its mark. */
static bool is_exact(const char *name)
{
    static const char *const exact[] = {"ceil", "floor", "ldexp", "logb", "lround",
                                        "modf", "rint",  "round", "sqrt"};
    for (size_t i = 0; i < sizeof exact / sizeof *exact; i++) {
        size_t length = strlen(exact[i]);
        if (strncmp(name, exact[i], length) == 0 &&
            strstr(name, POINTER_MARK) == name + length + (name[length] == 'f'))
            return true;
    }
    return false;
}

/* Only the table of hashes says how many symbols there are. */
static size_t symbol_count(const uint32_t *hashes)
{
    enum { BUCKET_COUNT, FIRST_SYMBOL, FILTER_SIZE, HEADER_SIZE = 4 };
    const uint32_t *buckets = hashes + HEADER_SIZE + 2 * (size_t)hashes[FILTER_SIZE],
                   *chains = buckets + hashes[BUCKET_COUNT];
    size_t last = 0;
    for (const uint32_t *bucket = buckets; bucket < chains; bucket++)
        last = *bucket > last ? *bucket : last;
    while (last && !(chains[last - hashes[FIRST_SYMBOL]] & 1))
        last++;
    return last + 1;
}

static void add_pointers(const struct dl_phdr_info *program, const ElfW(Sym) * symbols,
                         size_t count, const char *names)
{
    for (const ElfW(Sym) *symbol = symbols; symbol < symbols + count; symbol++) {
        const char *name = names + symbol->st_name;
        if (symbol->st_size != sizeof(uintptr_t) || ELF64_ST_TYPE(symbol->st_info) != STT_OBJECT ||
            strncmp(name, POINTER_START, strlen(POINTER_START)) != 0 ||
            !strstr(name, POINTER_MARK) || is_exact(name + strlen(POINTER_START)) ||
            pointer_count++ >= MOST_POINTERS)
            continue;
        pointers[pointer_count - 1].place = at_address(program->dlpi_addr + symbol->st_value);
        pointers[pointer_count - 1].first_value = *pointers[pointer_count - 1].place;
    }
}

static bool lies_within(size_t size, uint64_t offset, uint64_t length)
{
    return offset <= size && length <= size - offset;
}

/* The process may have been started through the loader, whose FILE is then not the program's. */
static void add_pointers_of_file(const struct dl_phdr_info *program, const char *file, size_t size)
{
    const ElfW(Ehdr) *header = (const void *)file;
    size_t parts_size = program->dlpi_phnum * sizeof *program->dlpi_phdr;
    if (!lies_within(size, header->e_phoff, parts_size) ||
        memcmp(file + header->e_phoff, program->dlpi_phdr, parts_size) != 0 ||
        !lies_within(size, header->e_shoff, header->e_shnum * sizeof(ElfW(Shdr))))
        return;
    const ElfW(Shdr) *sections = (const void *)(file + header->e_shoff);
    for (const ElfW(Shdr) *table = sections; table < sections + header->e_shnum; table++) {
        const ElfW(Shdr) *names =
            table->sh_link < header->e_shnum ? &sections[table->sh_link] : NULL;
        if (table->sh_type == SHT_SYMTAB && names &&
            lies_within(size, table->sh_offset, table->sh_size) &&
            lies_within(size, names->sh_offset, names->sh_size))
            add_pointers(program, (const void *)(file + table->sh_offset),
                         table->sh_size / sizeof(ElfW(Sym)), file + names->sh_offset);
    }
}

/* The smaller tools do not export them, but most releases are not stripped. */
static void add_hidden_pointers(const struct dl_phdr_info *program)
{
    long fd = kernel(SYS_open, (long)"/proc/self/exe", O_RDONLY | O_CLOEXEC, 0, 0);
    if (fd < 0)
        return;
    size_t size = (size_t)lseek((int)fd, 0, SEEK_END);
    void *file = mmap(NULL, size, PROT_READ, MAP_PRIVATE, (int)fd, 0);
    kernel(SYS_close, fd, 0, 0, 0);
    if (file == MAP_FAILED)
        return;
    add_pointers_of_file(program, file, size);
    munmap(file, size);
}

static bool is_in_system_library(const void *code)
{
    Dl_info library;
    const char *name = code && dladdr(code, &library) ? strrchr(library.dli_fname, '/') : NULL;
    return name && strcmp(name + 1, LIBM_SO) == 0;
}

/* The linker exports each function that a program has in place of the system library's. */
static bool has_own_function(const ElfW(Sym) * symbols, size_t count, const char *names)
{
    for (const ElfW(Sym) *symbol = symbols; symbol < symbols + count; symbol++)
        if (symbol->st_shndx != SHN_UNDEF && ELF64_ST_TYPE(symbol->st_info) == STT_FUNC &&
            names[symbol->st_name] != '_' &&
            is_in_system_library(dlsym(RTLD_NEXT, names + symbol->st_name)))
            return true;
    return false;
}

static int copy_first(struct dl_phdr_info *object, size_t size, void *program)
{
    (void)size;
    *(struct dl_phdr_info *)program = (struct dl_phdr_info){
        object->dlpi_addr, .dlpi_phdr = object->dlpi_phdr, .dlpi_phnum = object->dlpi_phnum};
    return 1;
}

static void examine_program(const struct dl_phdr_info *program)
{
    const uint32_t *hashes = table_of(program, DT_GNU_HASH);
    const ElfW(Sym) *symbols = table_of(program, DT_SYMTAB);
    const char *names = table_of(program, DT_STRTAB);
    size_t count = hashes && symbols && names ? symbol_count(hashes) : 0;
    add_pointers(program, symbols, count, names);
    bool has_own = pointer_count || has_own_function(symbols, count, names);
    if (has_own && !pointer_count)
        add_hidden_pointers(program);
    /* The functions that it has not built in come from where this one does. */
    void *cosine = dlsym(RTLD_DEFAULT, "cos");
    Dl_info own, maths;
    is_of_system = cosine == dlsym(RTLD_NEXT, "cos") && is_in_system_library(cosine);
    is_seen = has_own ? pointer_count && pointer_count <= MOST_POINTERS : is_of_system;
    is_seen &=
        is_of_system || (cosine && dladdr(cosine, &maths) && dladdr(program->dlpi_phdr, &own) &&
                         own.dli_fbase == maths.dli_fbase);
}

/* The process may end in a signal handler, where the loader cannot be asked. */
void maths_start(void)
{
    struct dl_phdr_info program;
    dl_iterate_phdr(copy_first, &program);
    examine_program(&program);
    dlerror();
}

void note_maths(void)
{
    bool is_used = !is_seen;
    for (size_t i = 0; !is_used && i < pointer_count; i++)
        is_used = *pointers[i].place != pointers[i].first_value;
    note(ACCESS_MATHS, is_used ? MATHS_OF_TOOL : NULL, true);
    note(ACCESS_MATHS, is_of_system ? MATHS_OF_SYSTEM : NULL, true);
}
