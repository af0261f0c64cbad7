/* The table in which the new offload driver lists a file's kernels and device variables. The device link
 * adds the code that registers them. */
#ifndef HIPSHIM_OBJECTS_OFFLOAD_ENTRIES_H
#define HIPSHIM_OBJECTS_OFFLOAD_ENTRIES_H

#include "base/text.h"
#include "tool/readers/host_image.h"

bool is_offload_entry_section(const char *name);

struct hip_entries {
    size_t count;           /* of kernels and variables */
    struct strings kernels; /* the names point into the file */
};

/* Entries for OpenMP and CUDA can share the table, and are left out. */
struct hip_entries hip_entries_in(const struct host_image *image, const struct host_section *table);

#endif
