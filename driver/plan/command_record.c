#include "plan/command_record.h"

#include "base/str.h"

#define LENGTH_MARK "ProducerFlags_"

const char *command_record_replace(const char *record, const char *from, const char *to)
{
    const char *digits = str_after(record, LENGTH_MARK);
    char *commands = NULL;
    size_t length = digits ? strtoul(digits, &commands, 10) : 0;
    if (!length || length > strlen(commands))
        return str_replace(record, from, to);
    const char *first = str_replace(mem_copy(commands, length), from, to);
    return str_format(LENGTH_MARK "%zu%s%s", strlen(first), first,
                      str_replace(commands + length, from, to));
}
