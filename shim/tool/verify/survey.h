/* Finds the build products among files, folders and wheels. */
#ifndef HIPSHIM_VERIFY_SURVEY_H
#define HIPSHIM_VERIFY_SURVEY_H

#include "objects/bytes.h"
#include "tool/verify/product.h"

struct survey {
    /* The files that hold device code, have a fault or cannot be read, and each named path in which nothing
     * was found. */
    struct product *products, *last;
    size_t file_count;
    void (*before_file)(const struct survey *survey, const char *name, size_t size); /* or NULL */

    const char *root;        /* the path that is being surveyed */
    struct string_set *seen; /* its folders and products, by device and inode */
};

/* Paths that are surveyed together can supply each other's .kpack files. */
void survey_paths(struct survey *survey, const struct strings *paths);
void survey_path(struct survey *survey, const char *path);

/* The same for a file that is in memory. */
void survey_bytes(struct survey *survey, const char *name, struct bytes content);

#endif
