/* The members of a zip file, such as a wheel, through libarchive. */
#ifndef HIPSHIM_READERS_ZIP_H
#define HIPSHIM_READERS_ZIP_H

#include "objects/region.h"

struct archive;

enum {
    ZIP_START_SIZE = 1 << 10
};

struct zip_member {
    const char *name;
    uint64_t size;
    struct bytes start;  /* up to ZIP_START_SIZE bytes */
    const char *problem; /* why not even these can be read, or NULL */
    bool is_unsupported; /* the problem is no damage, but encryption or an unknown method */
    struct archive *reader;
};

bool is_zip(struct bytes file);

typedef void zip_visitor(const struct zip_member *member, void *context);

/* Visits each member but the folders. False if ZIP is damaged. */
bool zip_visit(struct region zip, zip_visitor *visit, void *context);

/* Fills OUT, which has MEMBER's size, and verifies the checksum. It works once for each member.
 * Returns NULL, or what is wrong. */
const char *zip_extract(const struct zip_member *member, struct region out);

/* Moves READER to its next regular file, and sets the name, size and reader of *MEMBER. The name lasts until
 * the next call. Returns ARCHIVE_OK, ARCHIVE_EOF or one of libarchive's errors. */
int zip_next_member(struct archive *reader, struct zip_member *member);

/* READER's last error. */
const char *zip_problem(struct archive *reader);

#endif
