/* Which kernels a host file registers with the HIP runtime, and in which device code it expects them. */
#ifndef HIPSHIM_OBJECTS_REGISTRATIONS_H
#define HIPSHIM_OBJECTS_REGISTRATIONS_H

#include "base/text.h"
#include "objects/elf_file.h"

/* The section of wrappers. Each translation unit has one, which points at its offload bundle. */
#define WRAPPER_SECTION ".hipFatBinSegment"

struct registration {
    const char *bundle;   /* where the bundle starts in the file; NULL if a device link has yet to make it */
    uint32_t kpack_index; /* the bundle's number, if it was moved to a .kpack file */
    struct strings kernels; /* empty if the constructor could not be read. The names point into the file. */
};

struct registrations {
    struct registration *items;
    size_t count;

    /* A linked file lists kernels or variables for the new offload driver, and no code registers them. */
    bool has_unregistered_entries;
};

struct registrations registrations_of(const struct elf_file *file);

#endif
