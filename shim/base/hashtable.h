/* uthash on top of alloc(), and a set of strings. */
#ifndef HIPSHIM_HASHTABLE_H
#define HIPSHIM_HASHTABLE_H

#include "base/alloc.h"

#include <stdbool.h>

#define uthash_malloc(size) alloc(size)
#define uthash_free(pointer, size) ((void)0)
#include <uthash.h>
#include <utlist.h>

struct string_set {
    const char *text;
    UT_hash_handle hh;
};

bool string_set_has(struct string_set *set, const char *text);

/* False if TEXT was there already. TEXT is not copied. */
bool string_set_add(struct string_set **set, const char *text);

#endif
