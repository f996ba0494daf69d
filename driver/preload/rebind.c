/* The part of the recorder that follows a library loaded with RTLD_DEEPBIND, as ocloc may load IGC.
 * The loader binds its calls straight to the C library, so we bind them again, before its
 * constructors run. The code that a linker puts in front of those calls __gmon_start__, if anyone
 * defines that. */
#include "preload/dynamic.h"
#include "preload/note.h"

#include <string.h>
#include <sys/mman.h>

#define HOOK "__gmon_start__"
enum { PAGE = 4096 };

extern const struct stand_in first_stand_in[] __asm__("__start_stand_ins")
    __attribute__((visibility("hidden")));
extern const struct stand_in end_of_stand_ins[] __asm__("__stop_stand_ins")
    __attribute__((visibility("hidden")));

/* How many were loaded before those that need it; 0 if none does. */
static size_t earlier_libraries;

struct library {
    const struct dl_phdr_info *info;
    bool calls_hook;
};

static bool write_slot(const struct dl_phdr_info *info, uintptr_t slot, void (*code)(void))
{
    bool is_data = false, is_sealed = false;
    for (const ElfW(Phdr) *part = info->dlpi_phdr; part < info->dlpi_phdr + info->dlpi_phnum;
         part++) {
        uintptr_t start = info->dlpi_addr + part->p_vaddr, end = start + part->p_memsz;
        is_data |= part->p_type == PT_LOAD && part->p_flags & PF_W && slot >= start && slot < end;
        is_sealed |=
            part->p_type == PT_GNU_RELRO && slot / PAGE >= start / PAGE && slot / PAGE < end / PAGE;
    }
    void *page = at_address(slot - slot % PAGE);
    if (!is_data || (is_sealed && mprotect(page, PAGE, PROT_READ | PROT_WRITE) != 0))
        return false;
    memcpy(at_address(slot), (const void *)&code, sizeof code);
    return !is_sealed || mprotect(page, PAGE, PROT_READ) == 0;
}

/* A name without a version may be that of another library's function. */
static bool rebind_table(struct library *library, ElfW(Sxword) tag, ElfW(Sxword) size_tag)
{
    const ElfW(Rela) *table = table_of(library->info, tag);
    const ElfW(Sym) *symbols = table_of(library->info, DT_SYMTAB);
    const ElfW(Versym) *versions = table_of(library->info, DT_VERSYM);
    const char *names = table_of(library->info, DT_STRTAB);
    bool is_whole = true;
    for (size_t at = 0, count = entry_of(library->info, size_tag) / sizeof *table;
         table && symbols && at < count; at++) {
        size_t symbol = ELF64_R_SYM(table[at].r_info);
        if (!symbol || symbols[symbol].st_shndx != SHN_UNDEF)
            continue;
        const char *name = names + symbols[symbol].st_name;
        library->calls_hook |= strcmp(name, HOOK) == 0;
        for (const struct stand_in *ours = first_stand_in; ours < end_of_stand_ins; ours++)
            if (strcmp(name, ours->name) == 0)
                is_whole &= versions && versions[symbol] > VER_NDX_GLOBAL && !table[at].r_addend &&
                            write_slot(library->info, library->info->dlpi_addr + table[at].r_offset,
                                       ours->code);
    }
    return is_whole;
}

static int rebind_library(struct dl_phdr_info *info, size_t size, void *to_skip)
{
    struct library library = {.info = info};
    (void)size;
    if (*(size_t *)to_skip) {
        --*(size_t *)to_skip;
        return 0;
    }
    if (!rebind_table(&library, DT_RELA, DT_RELASZ) ||
        !rebind_table(&library, DT_JMPREL, DT_PLTRELSZ) ||
        (!library.calls_hook && (entry_of(info, DT_INIT) || entry_of(info, DT_INIT_ARRAY))))
        note(ACCESS_UNSEEN, "RTLD_DEEPBIND", true);
    return 0;
}

void before_constructors(void) __asm__(HOOK);
void before_constructors(void)
{
    size_t to_skip = earlier_libraries;
    earlier_libraries = 0;
    if (to_skip)
        dl_iterate_phdr(rebind_library, &to_skip);
}

static int count_library(struct dl_phdr_info *info, size_t size, void *count)
{
    (void)info;
    (void)size;
    ++*(size_t *)count;
    return 0;
}

void rebind_next(bool is_needed)
{
    size_t count = 0;
    if (is_needed || earlier_libraries)
        dl_iterate_phdr(count_library, &count);
    if (earlier_libraries && count != earlier_libraries)
        note(ACCESS_UNSEEN, "RTLD_DEEPBIND", true);
    earlier_libraries = is_needed ? count : 0;
}
