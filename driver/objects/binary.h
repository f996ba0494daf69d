/* ELF files and ar archives in memory: the one module that calls libelf. */
#ifndef OBJECTS_BINARY_H
#define OBJECTS_BINARY_H

#include "base/fs.h"
#include "objects/symbol.h"

#define BINARY_MAGIC "\177ELF"

enum binary_kind { BINARY_OBJECT, BINARY_LIBRARY, BINARY_PROGRAM };

/* Borrows its bytes. Names and views that come from it are valid as long as they are. */
struct binary {
    struct Elf *elf;
    struct view bytes;
    enum binary_kind kind;
    bool owns_bytes;
    size_t names; /* the index of the table of section names */
};

struct section {
    size_t index;
    const char *name;
    struct view bytes;
    uint64_t address; /* set by binary_load */
};
struct sections VEC(struct section);

/* Whether BYTES start as ELF does; whether they hold all that their headers name; their e_flags. */
bool binary_is(struct view bytes);
bool binary_is_whole(struct view bytes);
unsigned binary_flags(struct view bytes);

/* Adds what the compressed sections of BYTES hold to EXPANDED. False if one cannot be read. */
bool binary_expand(struct view bytes, struct buf *expanded);

/* False for what is not ELF, and for ELF without its table of sections. */
bool binary_open(struct binary *binary, struct view bytes);
/* The same for the file PATH, whose bytes last until it is closed. */
bool binary_open_file(struct binary *binary, const char *path);
void binary_close(struct binary *binary);
/* Steps SECTION, which starts zeroed, to the next one. False after the last. It passes over code
 * and the groups of inline functions, which are most of the sections of a C++ object. */
bool binary_next_section(const struct binary *binary, struct section *section);
void binary_symbols(const struct binary *binary, symbol_visitor *visit, void *context);
/* What the loader maps so that it can be run. */
struct views VEC(struct view);
struct views binary_code(const struct binary *binary);
/* For device images, whose headers libelf may refuse: every section, code too. One without bytes in
 * the file has only a SIZE. */
struct image_section {
    const char *name;
    struct view bytes;
    uint64_t size;
};
struct image_sections VEC(struct image_section);
struct image_sections binary_image_sections(struct view image);

/* Visits every symbol of the fullest table, with its index, and its size if it is a function. */
typedef void function_visitor(const char *name, size_t index, uint64_t size, void *context);
void binary_functions(const struct binary *binary, function_visitor *visit, void *context);

/* The path of the loader that it asks for, as a copy; or NULL. */
const char *binary_interpreter(const struct binary *binary);
/* The shared libraries that it names, and the folders of its run path if it lies at PATH. */
struct strs binary_needed(const struct binary *binary);
struct strs binary_run_path(const struct binary *binary, const char *path);
/* Whether that path also holds for the libraries that it loads, as a DT_RPATH does. */
bool binary_hands_down_path(const struct binary *binary);
bool binary_names_auditor(const struct binary *binary);
/* The run path as it is written. */
const char *binary_raw_run_path(const struct binary *binary);
/* The data sections by address, with their pointers relocated in place: the bytes must be a private
 * mapping or a copy. */
struct sections binary_load(const struct binary *binary);
/* What lies from ADDRESS to the end of its section, among those of binary_load. */
struct view binary_at(const struct sections *loaded, uint64_t address);
/* The content of the note with this OWNER and TYPE, after SKIP such; empty when there is none. */
struct view binary_note(const struct binary *binary, const char *owner, unsigned type, size_t skip);

/* NAME and BYTES are valid during the visit only. */
typedef void member_visitor(const char *name, struct view bytes, void *context);
/* Visits the members of an archive that is not thin. False when it is damaged. */
bool binary_members(struct view archive, member_visitor *visit, void *context);

#endif
