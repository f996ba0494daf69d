#include "base/json.h"

#include <iconv.h>
#include <json-c/json.h>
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
    iconv_t converter = iconv_open("UTF-8//IGNORE", "UTF-8");
    iconv(converter, &in, &size, &out, &room);
    iconv_close(converter);
    return valid;
}

void json_add_text(json *parent, const char *key, const char *text)
{
    attach(parent, key, text ? json_object_new_string(valid_utf8(text)) : NULL);
}

void json_add_texts(json *parent, const char *key, const struct vec *texts)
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

void json_print(json *root)
{
    puts(json_object_to_json_string_ext(root, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED |
                                                  JSON_C_TO_STRING_NOSLASHESCAPE));
    json_object_put(root);
}
