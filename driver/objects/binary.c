#include "objects/binary.h"

#include "objects/compressed.h"

#include <ar.h>
#include <gelf.h>
#include <stdlib.h>

static Elf *open_memory(struct view bytes)
{
    elf_version(EV_CURRENT);
    return elf_memory((char *)bytes.data, bytes.size);
}

const char *binary_interpreter(const struct binary *binary)
{
    GElf_Phdr header;
    for (int i = 0; gelf_getphdr(binary->elf, i, &header); i++)
        if (header.p_type == PT_INTERP)
            return view_string(view_slice(binary->bytes, header.p_offset, header.p_filesz), 0);
    return NULL;
}

bool binary_is(struct view bytes)
{
    return view_starts(bytes, BINARY_MAGIC);
}

/* libelf refuses the header of opencl-aot's images. Zeroed if BYTES are too short for one. */
static Elf64_Ehdr file_header(struct view bytes)
{
    Elf64_Ehdr header = {0};
    if (bytes.size >= sizeof header)
        memcpy(&header, bytes.data, sizeof header);
    return header;
}

unsigned binary_flags(struct view bytes)
{
    return file_header(bytes).e_flags;
}

static bool holds(struct view bytes, uint64_t offset, uint64_t size)
{
    return offset <= bytes.size && size <= bytes.size - offset;
}

bool binary_is_whole(struct view bytes)
{
    Elf64_Ehdr header = file_header(bytes);
    Elf64_Shdr section;
    if (header.e_ident[EI_CLASS] != ELFCLASS64)
        return bytes.size >= sizeof header;
    bool is_whole = holds(bytes, header.e_phoff, header.e_phnum * sizeof(Elf64_Phdr)) &&
                    holds(bytes, header.e_shoff, header.e_shnum * sizeof section);
    for (size_t i = 0; is_whole && i < header.e_shnum; i++) {
        memcpy(&section, bytes.data + header.e_shoff + i * sizeof section, sizeof section);
        is_whole = section.sh_type == SHT_NOBITS || section.sh_type == SHT_NULL ||
                   holds(bytes, section.sh_offset, section.sh_size);
    }
    return is_whole;
}

/* libelf rewrites the header of a section that it expands, and may not know zstd. */
static bool expand_section(struct view writable, size_t index, struct view packed,
                           struct buf *expanded)
{
    struct view frame = view_from(packed, sizeof(Elf64_Chdr)), content = decompressed(frame);
    if (content.data != frame.data) {
        buf_add(expanded, content.data, content.size);
        return true;
    }
    Elf *elf = open_memory(writable);
    Elf_Scn *section = elf_getscn(elf, index);
    const Elf_Data *data = elf_compress(section, 0, 0) > 0 ? elf_getdata(section, NULL) : NULL;
    if (data)
        buf_add(expanded, data->d_buf, data->d_size);
    elf_end(elf);
    return data;
}

bool binary_expand(struct view bytes, struct buf *expanded)
{
    Elf *elf = open_memory(bytes);
    struct view copy = {NULL, bytes.size};
    GElf_Shdr header;
    bool is_read = true;
    for (Elf_Scn *section = NULL; is_read && (section = elf_nextscn(elf, section));) {
        if (!gelf_getshdr(section, &header) || !(header.sh_flags & SHF_COMPRESSED))
            continue;
        copy.data = copy.data ? copy.data : mem_copy(bytes.data, bytes.size);
        is_read = expand_section(copy, elf_ndxscn(section),
                                 view_slice(bytes, header.sh_offset, header.sh_size), expanded);
    }
    elf_end(elf);
    return is_read;
}

bool binary_open(struct binary *binary, struct view bytes)
{
    if (!binary_is(bytes))
        return false;
    *binary = (struct binary){.elf = open_memory(bytes), .bytes = bytes};
    GElf_Ehdr header;
    if (!gelf_getehdr(binary->elf, &header) || elf_getshdrstrndx(binary->elf, &binary->names) ||
        !elf_strptr(binary->elf, binary->names, 0)) {
        binary_close(binary);
        return false;
    }
    /* A position-independent program has a library's type, but asks for a loader. */
    if (header.e_type == ET_EXEC || header.e_type == ET_DYN)
        binary->kind = header.e_type == ET_EXEC || binary_interpreter(binary) ? BINARY_PROGRAM
                                                                              : BINARY_LIBRARY;
    return true;
}

bool binary_open_file(struct binary *binary, const char *path)
{
    struct view bytes;
    if (view_open(&bytes, path) && binary_open(binary, bytes))
        return binary->owns_bytes = true;
    view_close(&bytes);
    return false;
}

void binary_close(struct binary *binary)
{
    elf_end(binary->elf);
    binary->elf = NULL;
    if (binary->owns_bytes)
        view_close(&binary->bytes);
}

static bool header_at(const struct binary *binary, size_t index, GElf_Shdr *header)
{
    return gelf_getshdr(elf_getscn(binary->elf, index), header);
}

static Elf_Data *data_at(const struct binary *binary, size_t index)
{
    return elf_getdata(elf_getscn(binary->elf, index), NULL);
}

/* Steps *INDEX to the next section of this TYPE. */
static bool next_of_type(const struct binary *binary, unsigned type, size_t *index,
                         GElf_Shdr *header)
{
    while (header_at(binary, ++*index, header))
        if (header->sh_type == type)
            return true;
    return false;
}

bool binary_next_section(const struct binary *binary, struct section *section)
{
    GElf_Shdr header;
    do {
        if (!header_at(binary, ++section->index, &header))
            return false;
    } while (header.sh_flags & (SHF_EXECINSTR | SHF_GROUP) || header.sh_type == SHT_GROUP);
    const char *name = elf_strptr(binary->elf, binary->names, header.sh_name);
    section->name = name ? name : "";
    section->bytes = view_slice(binary->bytes, header.sh_offset,
                                header.sh_type == SHT_NOBITS ? 0 : header.sh_size);
    return true;
}

void binary_symbols(const struct binary *binary, symbol_visitor *visit, void *context)
{
    size_t index = 0;
    GElf_Shdr table;
    GElf_Sym entry;
    unsigned type = binary->kind == BINARY_OBJECT ? SHT_SYMTAB : SHT_DYNSYM;
    if (!next_of_type(binary, type, &index, &table))
        return;
    Elf_Data *data = data_at(binary, index);
    for (int i = 1; gelf_getsym(data, i, &entry); i++) {
        unsigned binding = GELF_ST_BIND(entry.st_info);
        if (binding == STB_LOCAL)
            continue;
        struct symbol symbol = {elf_strptr(binary->elf, table.sh_link, entry.st_name),
                                SYMBOL_DEFINED};
        if (entry.st_shndx == SHN_UNDEF)
            symbol.role = binding == STB_WEAK ? SYMBOL_OTHER : SYMBOL_NEEDED;
        if (symbol.name)
            visit(symbol, context);
    }
}

struct views binary_code(const struct binary *binary)
{
    struct views code = {0};
    GElf_Phdr header;
    for (int i = 0; gelf_getphdr(binary->elf, i, &header); i++) {
        struct view part = view_slice(binary->bytes, header.p_offset, header.p_filesz);
        if (header.p_type == PT_LOAD && header.p_flags & PF_X)
            vec_push(&code, (struct view *)mem_copy(&part, sizeof part));
    }
    return code;
}

struct image_sections binary_image_sections(struct view image)
{
    struct image_sections sections = {0};
    Elf64_Ehdr header = file_header(image);
    if (header.e_ident[EI_CLASS] != ELFCLASS64 || !binary_is_whole(image) ||
        header.e_shstrndx >= header.e_shnum)
        return sections;
    const Elf64_Shdr *table = mem_copy(image.data + header.e_shoff, header.e_shnum * sizeof *table);
    struct view names =
        view_slice(image, table[header.e_shstrndx].sh_offset, table[header.e_shstrndx].sh_size);
    for (const Elf64_Shdr *one = table; one < table + header.e_shnum; one++) {
        struct image_section section = {
            view_string(names, one->sh_name),
            view_slice(image, one->sh_offset, one->sh_type == SHT_NOBITS ? 0 : one->sh_size),
            one->sh_size};
        vec_push(&sections, (struct image_section *)mem_copy(&section, sizeof section));
    }
    return sections;
}

void binary_functions(const struct binary *binary, function_visitor *visit, void *context)
{
    size_t index = 0;
    GElf_Shdr table;
    GElf_Sym entry;
    if (!next_of_type(binary, SHT_SYMTAB, &index, &table) &&
        (index = 0, !next_of_type(binary, SHT_DYNSYM, &index, &table)))
        return;
    Elf_Data *data = data_at(binary, index);
    for (int i = 1; gelf_getsym(data, i, &entry); i++) {
        const char *name = elf_strptr(binary->elf, table.sh_link, entry.st_name);
        if (name)
            visit(name, (size_t)i, GELF_ST_TYPE(entry.st_info) == STT_FUNC ? entry.st_size : 0,
                  context);
    }
}

static struct strs dynamic_strings(const struct binary *binary, int64_t tag)
{
    struct strs names = {0};
    size_t index = 0;
    GElf_Shdr table;
    GElf_Dyn entry;
    if (!next_of_type(binary, SHT_DYNAMIC, &index, &table))
        return names;
    Elf_Data *data = data_at(binary, index);
    for (int i = 0; gelf_getdyn(data, i, &entry); i++) {
        const char *name = elf_strptr(binary->elf, table.sh_link, entry.d_un.d_val);
        if (entry.d_tag == tag && name)
            vec_push(&names, str_copy(name));
    }
    return names;
}

struct strs binary_needed(const struct binary *binary)
{
    return dynamic_strings(binary, DT_NEEDED);
}

const char *binary_raw_run_path(const struct binary *binary)
{
    struct strs lists = dynamic_strings(binary, DT_RUNPATH);
    strs_append(&lists, dynamic_strings(binary, DT_RPATH));
    return strs_join(&lists, ":");
}

static const char *with_origin(const char *text, const char *path)
{
    return str_replace(str_replace(text, "${ORIGIN}", path_dir(path)), "$ORIGIN", path_dir(path));
}

struct strs binary_run_path(const struct binary *binary, const char *path)
{
    struct strs folders = strs_split(binary_raw_run_path(binary), ":");
    const char *real = folders.count ? path_real(path) : NULL;
    STR_EACH (folder, &folders)
        folders.items[folder_at] = with_origin(folder, real ? real : path);
    return folders;
}

bool binary_hands_down_path(const struct binary *binary)
{
    return !dynamic_strings(binary, DT_RUNPATH).count;
}

bool binary_names_auditor(const struct binary *binary)
{
    return dynamic_strings(binary, DT_AUDIT).count || dynamic_strings(binary, DT_DEPAUDIT).count;
}

/* An object has no addresses yet, so its sections are laid out as they are in the file. */
static uint64_t address_of(const struct binary *binary, size_t index)
{
    GElf_Shdr header;
    if (!header_at(binary, index, &header))
        return 0;
    return binary->kind == BINARY_OBJECT ? header.sh_offset : header.sh_addr;
}

static struct section *section_at(const struct sections *loaded, uint64_t address)
{
    size_t low = 0, high = loaded->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        struct section *section = loaded->items[middle];
        if (address < section->address)
            high = middle;
        else if (address - section->address >= section->bytes.size)
            low = middle + 1;
        else
            return section;
    }
    return NULL;
}

struct view binary_at(const struct sections *loaded, uint64_t address)
{
    const struct section *section = section_at(loaded, address);
    if (!section)
        return (struct view){"", 0};
    uint64_t offset = address - section->address;
    return view_slice(section->bytes, offset, section->bytes.size - offset);
}

static void store_pointer(const struct sections *loaded, uint64_t address, uint64_t pointer)
{
    struct view place = binary_at(loaded, address);
    if (place.size >= sizeof pointer)
        memcpy((char *)place.data, &pointer, sizeof pointer);
}

static void relocate(const struct binary *binary, const struct sections *loaded, size_t index,
                     const GElf_Shdr *table)
{
    bool object = binary->kind == BINARY_OBJECT;
    uint64_t base = object ? address_of(binary, table->sh_info) : 0;
    Elf_Data *data = data_at(binary, index), *symbols = data_at(binary, table->sh_link);
    GElf_Rela entry;
    for (int i = 0; gelf_getrela(data, i, &entry); i++) {
        uint64_t type = GELF_R_TYPE(entry.r_info), pointer = (uint64_t)entry.r_addend;
        GElf_Sym symbol;
        if (type == R_X86_64_64 && gelf_getsym(symbols, (int)GELF_R_SYM(entry.r_info), &symbol))
            pointer += symbol.st_value + (object ? address_of(binary, symbol.st_shndx) : 0);
        else if (type != R_X86_64_RELATIVE)
            continue;
        store_pointer(loaded, base + entry.r_offset, pointer);
    }
}

static int by_address(const void *a, const void *b)
{
    const struct section *left = *(void *const *)a, *right = *(void *const *)b;
    return (left->address > right->address) - (left->address < right->address);
}

struct sections binary_load(const struct binary *binary)
{
    struct sections loaded = {0};
    GElf_Shdr header;
    for (struct section section = {0}; binary_next_section(binary, &section);) {
        section.address = address_of(binary, section.index);
        if (section.bytes.size && header_at(binary, section.index, &header) &&
            header.sh_type == SHT_PROGBITS && header.sh_flags & SHF_ALLOC)
            vec_push(&loaded, mem_copy(&section, sizeof section));
    }
    vec_sort(&loaded, by_address);
    for (size_t index = 0; next_of_type(binary, SHT_RELA, &index, &header);)
        relocate(binary, &loaded, index, &header);
    return loaded;
}

struct view binary_note(const struct binary *binary, const char *owner, unsigned type, size_t skip)
{
    GElf_Shdr header;
    for (size_t index = 0; next_of_type(binary, SHT_NOTE, &index, &header);) {
        struct view notes = view_slice(binary->bytes, header.sh_offset, header.sh_size);
        Elf_Data *data = data_at(binary, index);
        GElf_Nhdr note;
        for (size_t at = 0, name, content; (at = gelf_getnote(data, at, &note, &name, &content));)
            if (note.n_type == type && view_starts(view_slice(notes, name, note.n_namesz), owner) &&
                !skip--)
                return view_slice(notes, content, note.n_descsz);
    }
    return (struct view){"", 0};
}

/* libelf would shorten a member that is cut off, and so hide the damage. */
static uint64_t stated_size(struct view archive, uint64_t start)
{
    struct view header = view_slice(archive, start - sizeof(struct ar_hdr), sizeof(struct ar_hdr));
    return strtoull(view_string(header, offsetof(struct ar_hdr, ar_size)), NULL, 10);
}

bool binary_members(struct view archive, member_visitor *visit, void *context)
{
    Elf *whole = open_memory(archive), *member;
    uint64_t end = SARMAG;
    Elf_Cmd more = elf_kind(whole) == ELF_K_AR ? ELF_C_READ_MMAP : ELF_C_NULL;
    while ((member = elf_begin(-1, more, whole))) {
        const Elf_Arhdr *header = elf_getarhdr(member);
        if (header) {
            uint64_t start = (uint64_t)elf_getbase(member), size = stated_size(archive, start);
            end = start + size;
            /* The index and the table of long names are members too. */
            if (!str_equal(header->ar_name, "/") && !str_equal(header->ar_name, "//") &&
                !str_equal(header->ar_name, "/SYM64/"))
                visit(header->ar_name, view_slice(archive, start, size), context);
        }
        more = elf_next(member);
        elf_end(member);
    }
    elf_end(whole);
    return end <= archive.size && archive.size - end <= 1;
}
