/* Memory that lives as long as one call. The shim never frees it; a long-lived host releases it at once. */
#ifndef HIPSHIM_ALLOC_H
#define HIPSHIM_ALLOC_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Zeroed memory. Never NULL: it calls fail() instead. */
void *alloc(size_t size) __attribute__((malloc, returns_nonnull));

/* ITEMS, moved if need be so that it has room for NEEDED items of SIZE bytes. */
void *alloc_reserve(void *items, size_t *capacity, size_t needed, size_t size)
    __attribute__((returns_nonnull));

/* alloc_release frees all that this thread got after MARK, and everything for NULL. */
void *alloc_mark(void);
void alloc_release(void *mark);

#endif
