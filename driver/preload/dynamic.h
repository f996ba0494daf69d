/* The dynamic section of a program or library that is loaded. */
#ifndef PRELOAD_DYNAMIC_H
#define PRELOAD_DYNAMIC_H

#include <link.h>
#include <stddef.h>
#include <stdint.h>

static inline void *at_address(uintptr_t address)
{
    return (void *)address; // NOLINT(performance-no-int-to-ptr): the loader gives numbers
}

/* 0 if it has none with that TAG. */
static inline uintptr_t entry_of(const struct dl_phdr_info *info, ElfW(Sxword) tag)
{
    const ElfW(Dyn) *entry = NULL;
    for (const ElfW(Phdr) *part = info->dlpi_phdr; part < info->dlpi_phdr + info->dlpi_phnum;
         part++)
        if (part->p_type == PT_DYNAMIC)
            entry = at_address(info->dlpi_addr + part->p_vaddr);
    for (; entry && entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == tag)
            return entry->d_un.d_val;
    return 0;
}

/* The loader has moved these entries, unless they are read-only. */
static inline void *table_of(const struct dl_phdr_info *info, ElfW(Sxword) tag)
{
    uintptr_t address = entry_of(info, tag), base = info->dlpi_addr;
    return at_address(address && address < base ? base + address : address);
}

#endif
