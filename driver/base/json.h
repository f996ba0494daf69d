/* JSON: the one module that calls json-c. A NULL KEY appends to an array. */
#ifndef BASE_JSON_H
#define BASE_JSON_H

#include "base/str.h"

#include <stdio.h>

typedef struct json_object json;

/* With a NULL PARENT, a root that lives until json_print. */
json *json_add_object(json *parent, const char *key);
json *json_add_array(json *parent, const char *key);
/* NULL gives null. Bytes that are not UTF-8 are dropped. */
void json_add_text(json *parent, const char *key, const char *text);
void json_add_texts(json *parent, const char *key, const struct strs *texts);
void json_add_number(json *parent, const char *key, uint64_t number);

void json_add_bool(json *parent, const char *key, bool value);
/* TEXT as a string of JSON, with its quotes. */
const char *json_quoted(const char *text);
/* Prints ROOT on stdout and frees it. */
void json_print(json *root);
/* The same for STREAM, without the last line end. */
void json_write(json *root, FILE *stream);
/* ROOT in one line, without its end. Frees ROOT. */
const char *json_line(json *root);

/* The object in TEXT, which the caller frees; NULL when TEXT is anything else. */
json *json_parse(const char *text, size_t size);
/* The value that starts at *AT in TEXT, which the caller frees. Moves *AT
 * past it; or to the mistake, and sets *ERROR. */
json *json_parse_next(const char *text, size_t size, size_t *at, const char **error);
void json_free(json *root);
/* These take NULL for PARENT. A missing member and one of another type give NULL, or false. Texts
 * are valid until json_free. */
json *json_get(const json *parent, const char *key);
json *json_at(const json *array, size_t index);
const char *json_text(const json *parent, const char *key);
bool json_number(const json *parent, const char *key, uint64_t *number);
/* The texts in an array; the keys of an object. */
struct strs json_texts(const json *parent);

#endif
