#include "pass/difference.h"

#include "base/regex.h"
#include "pass/declarations.h"
#include "pass/pragmas.h"
#include "pass/tokens.h"

/* The text from one change of file to the next, starting with its marker. */
struct section {
    struct view text;
    struct marker marker;
};

/* Takes the first section off *REST. */
static struct section take_section(struct view *rest)
{
    struct section section = {.text = *rest, .marker.path = {"", 0}};
    marker_read(view_line(*rest), &section.marker);
    for (const char *at; (at = memmem(rest->data, rest->size, "\n# ", 3));) {
        struct marker next;
        *rest = view_from(*rest, (size_t)(at + 1 - rest->data));
        if (marker_read(view_line(*rest), &next) && (next.enters || next.leaves)) {
            section.text.size = (size_t)(rest->data - section.text.data);
            return section;
        }
    }
    *rest = (struct view){"", 0};
    return section;
}

static bool mentions(struct view text, const char *word)
{
    const char *end = text.data + text.size;
    size_t length = strlen(word);
    for (const char *at = text.data; (at = memmem(at, (size_t)(end - at), word, length)); at++)
        if ((at == text.data || !is_word_byte(at[-1])) &&
            (at + length == end || !is_word_byte(at[length])))
            return true;
    return false;
}

/* False unless DECLARATION is inert. */
static bool add_name(struct strs *names, const struct declaration *declaration)
{
    const char *name = declaration_inert_name(declaration);
    if (name)
        strs_add(names, name);
    return name;
}

/* Fills NAMES with those of the declarations that differ, and of those in the section that depend
 * on them. False unless they are all inert. */
static bool find_differing(struct view ours, struct view theirs, struct strs *names)
{
    struct declarations mine = declarations_read(ours), others = declarations_read(theirs);
    bool inert = mine.count == others.count;
    for (size_t i = 0; inert && i < mine.count; i++)
        if (mine.items[i]->line != others.items[i]->line ||
            !view_equal(mine.items[i]->text, others.items[i]->text))
            inert = add_name(names, mine.items[i]) && add_name(names, others.items[i]);
    STR_EACH (name, names)
        VEC_EACH (const struct declaration, declaration, &mine)
            inert = inert && (!mentions(declaration->text, name) || add_name(names, declaration));
    return inert;
}

static const char *section_difference(struct view whole, struct section ours, struct section theirs,
                                      const struct strs *folders)
{
    const char *path = marker_path(ours.marker);
    enum origin origin = origin_of(path, folders);
    struct strs names = {0};
    if ((origin != ORIGIN_PREDEFINED && origin != ORIGIN_COMPILER) ||
        !view_equal(view_line(ours.text), view_line(theirs.text)) ||
        !find_differing(ours.text, theirs.text, &names))
        return str_format("%s reads differently", path_base(path));
    size_t start = (size_t)(ours.text.data - whole.data);
    /* The last names are those that a source would use. */
    for (size_t at = names.count; at--;)
        if (mentions(view_slice(whole, 0, start), names.items[at]) ||
            mentions(view_from(whole, start + ours.text.size), names.items[at]))
            return str_format("the source uses %s", names.items[at]);
    return NULL;
}

const char *text_difference(struct view ours, struct view theirs, const struct strs *folders)
{
    for (struct view mine = ours, others = theirs; mine.size || others.size;) {
        struct section one = take_section(&mine), other = take_section(&others);
        if (view_equal(one.text, other.text))
            continue;
        const char *difference = section_difference(ours, one, other, folders);
        if (difference)
            return difference;
    }
    const char *word = pragma_macro(ours);
    if (!word && !view_equal(ours, theirs))
        word = pragma_macro(theirs);
    return word ? str_format("a pragma uses the macro %s", word) : NULL;
}

/* No other directive starts with an l or a digit. */
#define GAP "(?:[^\\S\\n]|\\\\\\s*\\n|/\\*(?s:.*?)\\*/)*+"
#define SIGN_AND_WORD "(?:#|%" GAP ":|\\?\\?=)" GAP "[l0-9]"
#define LINE_DIRECTIVE "(?:^|\\r|\\*/|\\xEF\\xBB\\xBF)" GAP SIGN_AND_WORD

const char *text_renumbered_file(struct view text)
{
    const char *error;
    /* The first is several times as quick to rule out. */
    struct regex *ending = regex_compile(SIGN_AND_WORD, &error),
                 *directive = regex_compile(LINE_DIRECTIVE, &error);
    struct strs files = marker_files(text);
    STR_EACH (path, &files) {
        struct view bytes;
        bool may_have =
            !view_open(&bytes, path) || (regex_search(ending, bytes.data, bytes.size) &&
                                         regex_search(directive, bytes.data, bytes.size));
        view_close(&bytes);
        if (may_have)
            return path;
    }
    return NULL;
}
