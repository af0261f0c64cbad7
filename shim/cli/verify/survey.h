/* Finds the build products among files, folders and wheels. */
#ifndef HIPSHIM_VERIFY_SURVEY_H
#define HIPSHIM_VERIFY_SURVEY_H

#include "cli/verify/product.h"
#include "objects/bytes.h"

struct survey {
    /* Those that hold device code or cannot be read, and each named path in which nothing was found. */
    struct product *products, *last;
    size_t file_count;
    void (*before_file)(const struct survey *survey, const char *name, size_t size); /* or NULL */

    const char *root;        /* the path that is being surveyed */
    struct string_set *seen; /* its folders and products, by device and inode */
};

void survey_path(struct survey *survey, const char *path);

/* The same for a file that is in memory. */
void survey_bytes(struct survey *survey, const char *name, struct bytes content);

#endif
