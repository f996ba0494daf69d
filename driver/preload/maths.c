/* The part of the recorder that sees whether a tool's arithmetic may depend on the processor. A
 * compiler folds a call such as sin(0.5) by making it, and a maths library has other code for each
 * kind of processor, whose last digit may differ.
 *
 * Intel's library calls each function through a pointer, which it sets at the first call. So where
 * the program exports those pointers, we see which functions it has used. */
#include "preload/dynamic.h"
#include "preload/interpose.h"
#include "preload/note.h"

#include <gnu/lib-names.h>

#define POINTER_START "__libm_"
#define POINTER_MARK "_chosen_core_func"
enum { MOST_POINTERS = 256 };

static struct {
    const uintptr_t *place;
    uintptr_t first_value;
} pointers[MOST_POINTERS];
static size_t pointer_count; /* more than there is room for, after an overflow */
static bool is_of_system;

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

static int find_pointers(struct dl_phdr_info *program, size_t size, void *unused)
{
    const uint32_t *hashes = table_of(program, DT_GNU_HASH);
    const ElfW(Sym) *symbols = table_of(program, DT_SYMTAB);
    const char *names = table_of(program, DT_STRTAB);
    (void)size;
    (void)unused;
    for (size_t at = hashes && symbols && names ? symbol_count(hashes) : 0; at--;) {
        const ElfW(Sym) *symbol = &symbols[at];
        const char *name = names + symbol->st_name;
        if (symbol->st_size != sizeof(uintptr_t) || ELF64_ST_TYPE(symbol->st_info) != STT_OBJECT ||
            strncmp(name, POINTER_START, strlen(POINTER_START)) != 0 ||
            !strstr(name, POINTER_MARK) || is_exact(name + strlen(POINTER_START)) ||
            pointer_count++ >= MOST_POINTERS)
            continue;
        pointers[pointer_count - 1].place = at_address(program->dlpi_addr + symbol->st_value);
        pointers[pointer_count - 1].first_value = *pointers[pointer_count - 1].place;
    }
    return 1;
}

static bool uses_system_library(void)
{
    void *own = dlsym(RTLD_DEFAULT, "cos");
    Dl_info library;
    const char *name = own && own == dlsym(RTLD_NEXT, "cos") && dladdr(own, &library)
                           ? strrchr(library.dli_fname, '/')
                           : NULL;
    return name && strcmp(name + 1, LIBM_SO) == 0;
}

/* The process may end in a signal handler, where the loader cannot be asked. */
void maths_start(void)
{
    dl_iterate_phdr(find_pointers, NULL);
    is_of_system = !pointer_count && uses_system_library();
    dlerror();
}

void note_maths(void)
{
    bool is_used = !pointer_count || pointer_count > MOST_POINTERS;
    for (size_t i = 0; !is_used && i < pointer_count; i++)
        is_used = *pointers[i].place != pointers[i].first_value;
    if (is_used)
        note(ACCESS_MATHS, is_of_system ? MATHS_OF_SYSTEM : MATHS_OF_TOOL, true);
}
