/* The members of a zip file, such as a wheel. */
#ifndef HIPSHIM_OBJECTS_ZIP_H
#define HIPSHIM_OBJECTS_ZIP_H

#include "objects/region.h"

struct zip_member {
    struct bytes name;
    struct region packed;
    uint64_t size;
    unsigned method;
    uint32_t crc;
    bool is_encrypted;
};

bool is_zip(struct bytes file);

typedef void zip_visitor(const struct zip_member *member, void *context);

/* False if ZIP is damaged. */
bool zip_visit(struct region zip, zip_visitor *visit, void *context);

/* Why hipshim cannot extract MEMBER even if it is undamaged, or NULL. */
const char *zip_unsupported(const struct zip_member *member);

/* Fills OUT from the start of MEMBER, and verifies the checksum if that is all of it.
 * Returns NULL, or what is wrong. */
const char *zip_extract(const struct zip_member *member, struct region out);

#endif
