/* Hashes that name cache entries. They are not cryptographic: checks of file ownership protect the cache from
 * other users. */
#ifndef HIPSHIM_DIGEST_H
#define HIPSHIM_DIGEST_H

#include <stddef.h>

enum {
    DIGEST_LENGTH = 16
};

/* DIGEST_LENGTH hex digits. */
char *digest(const void *data, size_t size);

/* A digest that changes when PATH is written, replaced, made or removed. */
char *file_identity(const char *path);

#endif
