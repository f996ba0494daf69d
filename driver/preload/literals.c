/* The part of the recorder that reads the string literals of the program being compiled.
 *
 * The compiler gives a program text in two ways. The preprocessor writes each token that it makes,
 * as for __FILE__, into its scratch space, whatever then becomes of it. And semantic analysis makes
 * a literal of the syntax tree, as for __func__ or a builtin. */
#include "preload/interpose.h"
#include "preload/note.h"

/* clang::StringLiteral. The self-test shows whether a compiler's looks like this. */
struct literal {
    uint8_t class_number, expression_bits;
    uint16_t literal_bits; /* with the width of a character, so never 0 */
    uint32_t token_count;
    uint64_t type; /* a pointer, or 0 */
    uint32_t length;
    uint32_t locations[]; /* of each token; the characters follow */
};

static uint8_t literal_class;

bool literals_are_known(void)
{
    union {
        void *object;
        const char *(*code)(const uint64_t *node);
    } class_name = {dlsym(RTLD_DEFAULT, "_ZNK5clang4Stmt16getStmtClassNameEv")};
    for (uint64_t node = 1; class_name.code && !literal_class && node <= UINT8_MAX; node++) {
        const char *name = class_name.code(&node);
        literal_class = name && strcmp(name, "StringLiteral") == 0 ? (uint8_t)node : 0;
    }
    return literal_class;
}

/* True of every literal. Where it is true of other bytes, that costs a hit at worst. */
static bool may_be_literal(const struct literal *node, size_t room)
{
    enum { ADDRESS_BITS = 56 };
    size_t count = node->token_count;
    if (!node->literal_bits || !count || node->type >> ADDRESS_BITS ||
        count * sizeof *node->locations + node->length > room)
        return false;
    for (size_t i = 0; count > 1 && i < count; i++)
        if (!node->locations[i])
            return false;
    return true;
}

static void read_literal(const struct literal *node, const char *end)
{
    const char *text = (const char *)(node->locations + node->token_count);
    bool is_path_token = node->token_count == 1 && node->locations[0] && *text == '/';
    note_folders(is_path_token ? ACCESS_FILE_MACRO : ACCESS_FOLDER, text, node->length, 1);
    for (size_t width = sizeof(uint16_t); width <= sizeof(uint32_t); width *= 2)
        if (node->length * width <= (size_t)(end - text))
            note_folders(ACCESS_FOLDER, text, node->length, width);
}

void read_literals(const char *block, const char *end)
{
    for (const char *at = block; at + sizeof(struct literal) <= end;
         at += _Alignof(struct literal)) {
        const struct literal *node = (const struct literal *)at;
        if (node->class_number == literal_class &&
            may_be_literal(node, (size_t)(end - (const char *)node->locations)))
            read_literal(node, end);
    }
}

void read_scratch_space(const char *block, const char *end)
{
    /* Each buffer has its name before its text. In that, a piece lies between a line end and a NUL.
     * _Pragma turns the quotes of its string into a space and a line end. */
    static const char name[] = "<scratch space>";
    enum { HEADER_SIZE = 128 };
    if (!memmem(block, HEADER_SIZE, name, sizeof name))
        return;
    for (const char *at = block; at < end; at++) {
        size_t size = strnlen(at, (size_t)(end - at));
        const char *line = memrchr(at, '\n', size);
        bool is_path_token = line && at + size - line > 3 && !strncmp(line, "\n\"/", 3);
        if (memchr(at, '"', size) || memchr(at, ' ', size))
            note_folders(is_path_token ? ACCESS_FILE_MACRO : ACCESS_FOLDER, at, size, 1);
        at += size;
    }
}
