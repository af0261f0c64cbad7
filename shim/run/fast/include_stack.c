#include "run/fast/include_stack.h"

#include <stdlib.h>

#define INCLUDED_FROM "In file included from "

enum {
    DECIMAL = 10
};

const char *include_stack_through(const char *outer, const char *path, const char *text,
                                  const struct directive *directive)
{
    if (!outer || directive->name + strcspn(directive->name, "\n") + 1 < directive->end)
        return NULL;
    size_t line = 1;
    for (const char *at = text; at < directive->name; at++) {
        if (at[0] == '\r' && at[1] != '\n')
            return NULL;
        line += *at == '\n';
    }
    return format("%s" INCLUDED_FROM "%s:%zu:\n", outer, path, line);
}

struct buffer include_stacks_restored(struct buffer messages, const char *source, const char *pch_source,
                                      const struct strings *stacks)
{
    const char *detour = format(INCLUDED_FROM "%s:1:\n" INCLUDED_FROM "%s:", source, pch_source);
    const char *copied = messages.data, *found = messages.size ? strstr(copied, detour) : NULL;
    if (!found)
        return messages;
    struct buffer restored = {0};
    for (char *after; found; found = strstr(after, detour)) {
        size_t line = strtoul(found + strlen(detour), &after, DECIMAL);
        if (line < 1 || line > stacks->count || !*stacks->items[line - 1] || !after_prefix(after, ":\n"))
            continue;
        buffer_add(&restored, copied, (size_t)(found - copied));
        buffer_add_text(&restored, stacks->items[line - 1]);
        copied = after_prefix(after, ":\n");
    }
    buffer_add(&restored, copied, messages.size - (size_t)(copied - messages.data));
    return restored;
}
