#include "cache/guests.h"

#include "base/fs.h"
#include "base/map.h"
#include "cache/searches.h"
#include "objects/binary.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <string.h>

// clang-format off
static const struct strs harmless_imports = LIST(
    /* These compute. */
    "mem*", "__mem*", "bcmp", "bzero", "str[!fp]*", "strpbrk", "__str*_chk", "stp*", "wmem*",
    "wcs[!f]*", "ato*", "abs", "__isoc*_strto*", "qsort", "bsearch", "isalnum", "isalpha",
    "isdigit", "isspace", "tolower", "toupper", "__ctype_*", "malloc", "calloc", "realloc", "free",
    "aligned_alloc", "posix_memalign", "__errno_location",
    /* These belong to the language. */
    "__cxa_*", "__stack_chk_fail", "__assert_fail", "__tls_get_addr", "__libc_single_threaded",
    "abort", "exit", "_exit", "pthread_create", "pthread_join", "pthread_once", "pthread_mutex_*",
    "pthread_cond_*", "pthread_key_*", "pthread_?etspecific",
    /* These write to a stream, or read one that fopen gave. */
    "stdout", "stderr", "*printf", "*printf_chk", "*fscanf", "*sscanf", "puts", "fputs", "putchar",
    "putc", "fputc", "fwrite", "write", "perror", "fflush", "getc", "fgetc", "fgets", "__fgets_chk",
    "getline", "fread", "__fread_chk", "feof", "ferror", "fseek", "ftell", "rewind", "fclose",
    /* The recorder sees these. */
    "fopen", "fopen64", "access", "realpath", "getcwd", "getenv", "secure_getenv", "environ",
    "__environ", "dlopen", "dlclose", "dlerror");
// clang-format on

/* Their bytes may also lie inside other instructions, which costs only a hit. */
static const struct {
    const char *name, *bytes;
} asking_instructions[] = {{"syscall", "\x0f\x05"},  {"sysenter", "\x0f\x34"},
                           {"int 0x80", "\xcd\x80"}, {"cpuid", "\x0f\xa2"},
                           {"rdtsc", "\x0f\x31"},    {"rdtscp", "\x0f\x01\xf9"}};

struct strs guests_of(const struct accesses *accesses, struct strs loads)
{
    struct strs guests = {0};
    struct map named = {0};
    VEC_EACH (const struct access, access, &accesses->list) {
        if (access->kind != ACCESS_LINK)
            continue;
        const char *library = link_library(access->text), *loader = link_loader(access->text);
        bool is_guests = strs_has(&guests, loader);
        /* The C library opens parts of itself, as for the names of users. */
        bool is_named = map_get(&named, loader) || strs_match(loads, path_base(library)) ||
                        (!guests.count && str_equal(path_base(loader), LIBC_SO));
        if (is_named && !is_guests)
            map_add(&named, library);
        else if (is_guests || access->found)
            strs_add(&guests, library);
    }
    return guests;
}

/* The C library, and LLVM's thin layer over it. Before glibc 2.34 the first has several parts, each
 * of which leads to the main one. */
static bool is_of_system(const char *name)
{
    if (strs_match(STRS("_ZN4llvm3sys*", "_ZNK4llvm3sys*", "_ZN4llvm3vfs*"), name))
        return true;
    struct strs parts = STRS(LIBDL_SO, LIBRT_SO, LIBPTHREAD_SO);
    STR_EACH (part, &parts) {
        void *library = dlopen(part, RTLD_LAZY);
        if (!library || dlsym(library, name) || dlvsym(library, name, "GLIBC_2.2.5"))
            return true;
    }
    return false;
}

static void find_unseen_import(struct symbol symbol, void *found)
{
    if (!*(const char **)found && symbol.role != SYMBOL_DEFINED &&
        !strs_match(harmless_imports, symbol.name) && is_of_system(symbol.name))
        *(const char **)found = str_copy(symbol.name);
}

static const char *unseen_instruction(const struct binary *binary)
{
    struct views code = binary_code(binary);
    VEC_EACH (const struct view, part, &code)
        for (size_t i = 0; i < COUNT(asking_instructions); i++)
            if (memmem(part->data, part->size, asking_instructions[i].bytes,
                       strlen(asking_instructions[i].bytes)))
                return str_format("the instruction %s", asking_instructions[i].name);
    return NULL;
}

/* What the library PATH may use that the recorder would not see, or NULL. */
static const char *unseen_means(const char *path)
{
    struct binary binary;
    const char *unseen = "anything";
    if (binary_open_file(&binary, path)) {
        unseen = NULL;
        binary_symbols(&binary, find_unseen_import, (void *)&unseen);
        unseen = unseen ? unseen : unseen_instruction(&binary);
        binary_close(&binary);
    }
    return unseen;
}

struct refusal guests_examine(const struct strs *guests)
{
    STR_EACH (guest, guests) {
        const char *unseen = unseen_means(guest);
        if (unseen)
            return REFUSAL(CACHE_UNSEEN, str_format("%s may use %s", path_base(guest), unseen));
    }
    return (struct refusal){0};
}
