/* The symbols of an object, whatever its format. */
#ifndef OBJECTS_SYMBOL_H
#define OBJECTS_SYMBOL_H

#include <stdbool.h>

enum symbol_role { SYMBOL_DEFINED, SYMBOL_NEEDED, SYMBOL_OTHER };

struct symbol {
    const char *name;      /* valid during the visit only */
    enum symbol_role role; /* local symbols and weak references are SYMBOL_OTHER */
};

typedef void symbol_visitor(struct symbol symbol, void *context);

#endif
