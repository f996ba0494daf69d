#include "kernels/names.h"

#include "base/fs.h"
#include "base/map.h"
#include "base/regex.h"
#include "base/template.h"
#include "kernels/places.h"
#include "objects/image.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { SHORT_ARGUMENTS = 24, LONGEST_FIRST_ARGUMENT = 400, FIRST_ARGUMENT_DEPTH = 2, DEEPEST = 64 };
enum { LISTED_WIDTH = 110 };
#define LAMBDA "::{lambda"

/* The size of the bracket at the start of TEXT with all that it holds; 0 if it is not closed. */
static size_t bracket_size(struct view text)
{
    size_t depth = 0;
    for (size_t at = 0; at < text.size; at++) {
        depth += text.data[at] == '<' || text.data[at] == '(';
        if ((text.data[at] == '>' || text.data[at] == ')') && --depth == 0)
            return at + 1;
    }
    return 0;
}

/* Takes the text up to the first of STOPS that lies in no bracket off REST. */
static struct view take_until(struct view *rest, const char *stops)
{
    size_t at = 0;
    while (at < rest->size && !strchr(stops, rest->data[at])) {
        size_t size = strchr("<(", rest->data[at]) ? bracket_size(view_from(*rest, at)) : 0;
        at += size ? size : 1;
    }
    struct view taken = {rest->data, at};
    *rest = (struct view){rest->data + at, rest->size - at};
    return taken;
}

/* Takes the bracket off the start of REST, and returns its inside. */
static struct view take_bracket(struct view *rest)
{
    size_t size = bracket_size(*rest);
    struct view inside = {rest->data + 1, size ? size - 2 : rest->size - 1};
    *rest = (struct view){rest->data + (size ? size : rest->size), size ? rest->size - size : 0};
    return inside;
}

static struct view take_argument(struct view *rest)
{
    struct view argument = take_until(rest, ",");
    while (rest->size && strchr(", ", *rest->data))
        *rest = (struct view){rest->data + 1, rest->size - 1};
    while (argument.size && argument.data[argument.size - 1] == ' ')
        argument.size--;
    return argument;
}

static struct view view_of(const char *text)
{
    return (struct view){text, strlen(text)};
}

/* The C++ library gives up on symbols of over 1024 bytes, and on the newest manglings. */
static const char *spelt_out(const char *symbol)
{
    struct buf name = {0};
    for (const char *at = symbol; *at;) {
        char *end;
        size_t length = isdigit((unsigned char)*at) ? strtoul(at, &end, 10) : 0;
        bool is_word =
            length > 2 && strnlen(end, length) == length && !isdigit((unsigned char)*end);
        if (is_word && name.size < LISTED_WIDTH / 2)
            buf_format(&name, "%s%.*s", name.size ? "::" : "", (int)length, end);
        at = is_word ? end + length : at + 1;
    }
    return str_format("%s<%s>", buf_string(&name), symbol);
}

const char *kernel_identity(const char *symbol)
{
    static const struct wrapper {
        const char *start;
        size_t argument;
    } wrappers[] = {{"sycl::detail::__pf_kernel_wrapper<", 0},
                    {"sycl::detail::RoundedRangeKernel<", 2},
                    {"sycl::detail::RoundedRangeKernelWithKH<", 2}};
    if (str_ends(symbol, OFFSET_SUFFIX))
        symbol = mem_copy(symbol, strlen(symbol) - strlen(OFFSET_SUFFIX));
    const char *name = demangle(symbol);
    if (name == symbol)
        return str_after(symbol, "_Z") ? spelt_out(symbol) : symbol;
    name = str_replace(str_replace(name, "cl::sycl::", "sycl::"), "__sycl_kernel_", "");
    for (const struct wrapper *wrapper = wrappers; wrapper < wrappers + COUNT(wrappers);
         wrapper++) {
        const char *inside = str_ends(name, ">") ? str_after(name, wrapper->start) : NULL;
        struct view rest = {inside, inside ? strlen(inside) - 1 : 0}, argument = {0};
        for (size_t i = 0; inside && i <= wrapper->argument; i++)
            argument = take_argument(&rest);
        name = argument.size ? mem_copy(argument.data, argument.size) : name;
    }
    return name;
}

const char *kernel_id(const char *identity)
{
    return str_format("%016jx", (uintmax_t)XXH3_64bits(identity, strlen(identity)));
}

struct strs kernel_identities(const struct strs *symbols)
{
    struct strs identities = {0};
    struct map seen = {0};
    STR_EACH (symbol, symbols) {
        const char *identity = kernel_identity(symbol);
        if (map_add(&seen, identity))
            vec_push(&identities, identity);
    }
    return identities;
}

/* A part of one kernel's name, and the name that is being written. */
struct part {
    struct view rest;
    struct buf *name;
};
struct parts VEC(struct part);

/* TEXT with its brackets emptied. */
static const char *skeleton_of(struct view text)
{
    struct buf skeleton = {0};
    while (text.size) {
        struct view plain = take_until(&text, "<(");
        buf_add(&skeleton, plain.data, plain.size);
        if (text.size) {
            buf_char(&skeleton, *text.data);
            take_bracket(&text);
        }
    }
    return buf_string(&skeleton);
}

static bool are_alike(const struct parts *parts)
{
    VEC_EACH (const struct part, part, parts)
        if (!view_equal(part->rest, parts->items[0]->rest))
            return false;
    return true;
}

static struct parts take_each(const struct parts *parts, struct view (*take)(struct view *))
{
    struct parts taken = {0};
    VEC_EACH (struct part, part, parts) {
        struct part own = {take(&part->rest), part->name};
        vec_push(&taken, (struct part *)mem_copy(&own, sizeof own));
    }
    return taken;
}

static void write_each(const struct parts *parts, const char *text)
{
    VEC_EACH (const struct part, part, parts)
        buf_text(part->name, text);
}

static void write_parts(const struct parts *parts, size_t depth);

/* The first argument of a template is mostly the user's function object, or the type of the data.
 */
static bool says_much(struct view argument, size_t depth)
{
    return depth < FIRST_ARGUMENT_DEPTH && argument.size < LONGEST_FIRST_ARGUMENT &&
           !view_starts(argument, "std::") && !view_starts(argument, "sycl::");
}

static void write_arguments(const struct parts *lists, bool is_template, size_t depth)
{
    bool is_short = is_template, was_shown = true;
    VEC_EACH (const struct part, list, lists)
        is_short &= list->rest.size <= SHORT_ARGUMENTS;
    for (size_t index = 0;; index++) {
        struct parts longer = {0};
        VEC_EACH (struct part, list, lists)
            if (list->rest.size)
                vec_push(&longer, list);
        if (!longer.count)
            return;
        struct parts arguments = take_each(&longer, take_argument);
        bool is_shown = is_short || longer.count < lists->count || !are_alike(&arguments) ||
                        (is_template && !index && says_much(arguments.items[0]->rest, depth));
        write_each(&arguments, index && (is_shown || was_shown) ? ", " : "");
        if (is_shown)
            write_parts(&arguments, depth + 1);
        else if (was_shown)
            write_each(&arguments, "...");
        was_shown = is_shown;
    }
}

/* They have one skeleton, so only their brackets can tell them apart. */
static void write_siblings(const struct parts *siblings, size_t depth)
{
    for (const struct view *first = &siblings->items[0]->rest; first->size;) {
        VEC_EACH (struct part, part, siblings) {
            struct view plain = take_until(&part->rest, "<(");
            buf_add(part->name, plain.data, plain.size);
        }
        if (!first->size)
            return;
        bool is_template = *first->data == '<';
        struct parts lists = take_each(siblings, take_bracket);
        if (depth > DEEPEST || (!is_template && are_alike(&lists)))
            continue;
        write_each(&lists, is_template ? "<" : "(");
        write_arguments(&lists, is_template, depth);
        write_each(&lists, is_template ? ">" : ")");
    }
}

static void write_parts(const struct parts *parts, size_t depth)
{
    struct VEC(struct parts) families = {0};
    struct map by_skeleton = {0};
    VEC_EACH (struct part, part, parts) {
        const char *skeleton = skeleton_of(part->rest);
        struct parts *siblings = map_get(&by_skeleton, skeleton);
        if (!siblings) {
            map_put(&by_skeleton, skeleton, siblings = NEW(struct parts));
            vec_push(&families, siblings);
        }
        vec_push(siblings, part);
    }
    VEC_EACH (const struct parts, siblings, &families)
        write_siblings(siblings, depth);
}

/* The function that holds the lambda IDENTITY; NULL for any other kernel. */
static const char *function_of(const char *identity)
{
    struct view rest = view_of(identity);
    take_until(&rest, "{");
    size_t size = (size_t)(rest.data - identity);
    return size > 2 && str_after(rest.data - 2, LAMBDA) && str_ends(identity, "}")
               ? mem_copy(identity, size - 2)
               : NULL;
}

static const char *tidied(const char *name)
{
    static const char *const noise[][2] = {{" const::", "::"},     {"::operator::", "::"},
                                           {"{lambda", "lambda"},  {"}", ""},
                                           {" const at ", " at "}, {"::operator at ", " at "}};
    for (size_t i = 0; i < COUNT(noise); i++)
        name = str_replace(name, noise[i][0], noise[i][1]);
    return name;
}

/* What stands for each kernel before it is shortened. */
static struct strs spellings_of(const struct strs *identities)
{
    struct strs spellings = {0};
    struct map seen = {0}, repeated = {0};
    STR_EACH (identity, identities) {
        const char *function = function_of(identity),
                   *place = function ? place_of_kernel(identity) : NULL;
        vec_push(&spellings, place ? str_format("%s at %s", function, place) : identity);
        if (!map_add(&seen, spellings.items[identity_at]))
            map_add(&repeated, spellings.items[identity_at]);
    }
    STR_EACH (identity, identities) {
        const char **spelling = &spellings.items[identity_at];
        if (*spelling != identity && map_get(&repeated, *spelling))
            *spelling = str_format("%s at %s", identity, place_of_kernel(identity));
        if (strstr(*spelling, "(anonymous namespace)::"))
            *spelling = str_replace(*spelling, "(anonymous namespace)::", "");
    }
    return spellings;
}

struct strs kernel_names(const struct strs *identities)
{
    struct strs spellings = spellings_of(identities), names = {0};
    struct parts parts = {0};
    struct map taken = {0};
    STR_EACH (spelling, &spellings) {
        struct part part = {view_of(spelling), NEW(struct buf)};
        vec_push(&parts, (struct part *)mem_copy(&part, sizeof part));
    }
    write_parts(&parts, 0);
    VEC_EACH (const struct part, part, &parts) {
        const char *wanted = tidied(buf_string(part->name)), *name = wanted;
        if (!map_add(&taken, name))
            name = str_format("%s #%.6s", wanted, kernel_id(identities->items[part_at]));
        vec_push(&names, name);
    }
    return names;
}

const char *kernel_list(const struct strs *identities, size_t limit)
{
    struct strs names = kernel_names(identities);
    for (size_t i = 0; i < names.count && i < limit; i++) {
        const char *place = place_of_kernel(identities->items[i]),
                   *name = str_shorten(names.items[i], LISTED_WIDTH);
        names.items[i] = place && !strstr(name, place) ? str_format("%s at %s", name, place) : name;
    }
    return strs_summary(&names, limit);
}

const char *kernel_title(const char *symbol)
{
    struct strs identity = STRS(kernel_identity(symbol));
    return names_kernel(symbol) ? kernel_list(&identity, 1)
                                : str_shorten(demangle(symbol), LISTED_WIDTH);
}

const char *kernel_template(const char *identity)
{
    const char *function = function_of(identity),
               *place = function ? place_of_kernel(identity) : NULL;
    const char *plain = str_replace(place ? function : identity, "(anonymous namespace)::", "");
    const char *skeleton =
        str_replace(str_replace(skeleton_of(view_of(plain)), "(", ""), "<", "<...>");
    return tidied(place ? str_format("%s at %s", skeleton, place) : skeleton);
}

const char *kernel_unnumbered(const char *identity)
{
    struct strs pieces =
        regex_all("((?:[^#]|#(?!\\d+\\}))+)(?:#\\d+)?", identity, strlen(identity));
    return strs_join(&pieces, "");
}
