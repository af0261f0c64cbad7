/* Memory that lasts for one call of a tool. The shim never frees it. The hipRTC library and other
 * long-running code free it in bulk with alloc_release(). */
#ifndef HIPSHIM_ALLOC_H
#define HIPSHIM_ALLOC_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Zeroed memory. Never NULL: it calls fail() instead. */
void *alloc(size_t size) __attribute__((malloc, returns_nonnull));

/* Returns ITEMS, or a larger copy if it has no room for NEEDED items of SIZE bytes. */
void *alloc_reserve(void *items, size_t *capacity, size_t needed, size_t size)
    __attribute__((returns_nonnull));

/* alloc_release() frees everything that this thread allocated after MARK was taken, or everything for
 * NULL. */
void *alloc_mark(void);
void alloc_release(void *mark);

#endif
