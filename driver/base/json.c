#include "base/json.h"

#include <iconv.h>
#include <json-c/json.h>
#include <limits.h>
#include <stdio.h>

static json *attach(json *parent, const char *key, json *value)
{
    if (parent && key)
        json_object_object_add(parent, key, value);
    else if (parent)
        json_object_array_add(parent, value);
    return value;
}

json *json_add_object(json *parent, const char *key)
{
    return attach(parent, key, json_object_new_object());
}

json *json_add_array(json *parent, const char *key)
{
    return attach(parent, key, json_object_new_array());
}

static const char *valid_utf8(const char *text)
{
    size_t size = strlen(text), room = size;
    char *valid = mem_alloc(size + 1), *out = valid, *in = (char *)text;
    static iconv_t converter;
    converter = converter ? converter : iconv_open("UTF-8//IGNORE", "UTF-8");
    iconv(converter, &in, &size, &out, &room);

    return valid;
}

void json_add_text(json *parent, const char *key, const char *text)
{
    attach(parent, key, text ? json_object_new_string(valid_utf8(text)) : NULL);
}

void json_add_texts(json *parent, const char *key, const struct strs *texts)
{
    json *array = json_add_array(parent, key);
    STR_EACH (text, texts)
        json_add_text(array, NULL, text);
}

void json_add_number(json *parent, const char *key, uint64_t number)
{
    attach(parent, key, json_object_new_uint64(number));
}

void json_add_bool(json *parent, const char *key, bool value)
{
    attach(parent, key, json_object_new_boolean(value));
}

void json_write(json *root, FILE *stream)
{
    fputs(json_object_to_json_string_ext(root, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED |
                                                   JSON_C_TO_STRING_NOSLASHESCAPE),
          stream);
    json_object_put(root);
}

void json_print(json *root)
{
    json_write(root, stdout);
    putchar('\n');
}

const char *json_line(json *root)
{
    const char *line =
        str_copy(json_object_to_json_string_ext(root, JSON_C_TO_STRING_NOSLASHESCAPE));
    json_object_put(root);
    return line;
}

json *json_parse(const char *text, size_t size)
{
    static struct json_tokener *tokener;
    tokener = tokener ? tokener : json_tokener_new();
    json_tokener_reset(tokener);
    json *root = size < INT_MAX ? json_tokener_parse_ex(tokener, text, (int)size) : NULL;
    if (json_object_is_type(root, json_type_object) && json_tokener_get_parse_end(tokener) == size)
        return root;
    json_object_put(root);
    return NULL;
}

json *json_parse_next(const char *text, size_t size, size_t *at, const char **error)
{
    struct json_tokener *tokener = json_tokener_new();
    json_tokener_set_flags(tokener, JSON_TOKENER_STRICT | JSON_TOKENER_ALLOW_TRAILING_CHARS);
    json *value = json_tokener_parse_ex(tokener, text + *at,
                                        size - *at < INT_MAX ? (int)(size - *at) : INT_MAX - 1);
    enum json_tokener_error result = json_tokener_get_error(tokener);
    *at += json_tokener_get_parse_end(tokener);
    if (result != json_tokener_success)
        *error = json_tokener_error_desc(
            result == json_tokener_continue ? json_tokener_error_parse_eof : result);
    json_tokener_free(tokener);
    return value;
}

void json_free(json *root)
{
    json_object_put(root);
}

json *json_get(const json *parent, const char *key)
{
    return json_object_object_get(parent, key);
}

static const char *text_of(json *value)
{
    return json_object_is_type(value, json_type_string) ? json_object_get_string(value) : NULL;
}

json *json_at(const json *array, size_t index)
{
    return json_object_is_type(array, json_type_array) && index < json_object_array_length(array)
               ? json_object_array_get_idx(array, index)
               : NULL;
}

const char *json_text(const json *parent, const char *key)
{
    return text_of(json_get(parent, key));
}

bool json_number(const json *parent, const char *key, uint64_t *number)
{
    json *value = json_get(parent, key);
    if (!json_object_is_type(value, json_type_int) || json_object_get_int64(value) < 0)
        return false;
    *number = json_object_get_uint64(value);
    return true;
}

struct strs json_texts(const json *parent)
{
    struct strs texts = {0};
    for (size_t i = 0;
         json_object_is_type(parent, json_type_array) && i < json_object_array_length(parent); i++)
        strs_append(&texts, STRS(text_of(json_object_array_get_idx(parent, i))));
    if (json_object_is_type(parent, json_type_object))
        for (struct lh_entry *entry = json_object_get_object(parent)->head; entry;
             entry = entry->next)
            vec_push(&texts, (const char *)lh_entry_k(entry));
    return texts;
}

const char *json_quoted(const char *text)
{
    return json_line(json_object_new_string(text));
}
