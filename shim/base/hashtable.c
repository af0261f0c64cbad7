#include "base/hashtable.h"

bool string_set_has(struct string_set *set, const char *text)
{
    struct string_set *found;
    HASH_FIND_STR(set, text, found);
    return found;
}

bool string_set_add(struct string_set **set, const char *text)
{
    if (string_set_has(*set, text))
        return false;
    struct string_set *entry = alloc(sizeof *entry);
    entry->text = text;
    HASH_ADD_KEYPTR(hh, *set, text, strlen(text), entry);
    return true;
}
