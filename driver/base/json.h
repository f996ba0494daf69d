/* JSON output: the one module that calls json-c. A NULL KEY appends to an array. */
#ifndef BASE_JSON_H
#define BASE_JSON_H

#include "base/str.h"

typedef struct json_object json;

/* With a NULL PARENT, a root that lives until json_print. */
json *json_add_object(json *parent, const char *key);
json *json_add_array(json *parent, const char *key);
/* NULL gives null. Bytes that are not UTF-8 are dropped. */
void json_add_text(json *parent, const char *key, const char *text);
void json_add_texts(json *parent, const char *key, const struct vec *texts);
void json_add_number(json *parent, const char *key, uint64_t number);
void json_add_bool(json *parent, const char *key, bool value);
/* Prints ROOT on stdout and frees it. */
void json_print(json *root);

#endif
