/* Writes the small AMDGPU object that defines __oclc_ constants. */
#ifndef HIPSHIM_OBJECTS_CONSTANTS_OBJECT_H
#define HIPSHIM_OBJECTS_CONSTANTS_OBJECT_H

#include "objects/object.h"

struct constant {
    const char *name;
    uint32_t value;
    uint8_t size; /* 1 or 4 */
};

/* The symbols are weak and hidden, so any other definition wins and none is exported. */
struct buffer constants_object(const struct amdgpu_header *header, const struct constant *constants,
                               size_t count);

/* An x86-64 object that only refers to these symbols, so that a link has to define them. */
struct buffer references_object(const struct strings *names);

#endif
