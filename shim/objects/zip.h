/* The members of a zip file, such as a wheel. */
#ifndef HIPSHIM_OBJECTS_ZIP_H
#define HIPSHIM_OBJECTS_ZIP_H

#include "objects/bytes.h"

struct zip_member {
    struct bytes name, packed;
    uint64_t size;
    unsigned method;
    uint32_t crc;
    bool is_encrypted;
};

bool is_zip(struct bytes file);

typedef void zip_visitor(const struct zip_member *member, void *context);

/* False if ZIP is damaged. */
bool zip_visit(struct bytes zip, zip_visitor *visit, void *context);

/* Puts the first SIZE bytes of MEMBER into OUT, and checks the sum if that is all. NULL, or what is wrong. */
const char *zip_extract(const struct zip_member *member, char *out, size_t size);

#endif
