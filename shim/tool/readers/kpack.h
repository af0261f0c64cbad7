/* ROCm's .kpack files. Its packaging moves the device code out of libraries into one such file for each arch,
 * and leaves a reference in each library. */
#ifndef HIPSHIM_OBJECTS_KPACK_H
#define HIPSHIM_OBJECTS_KPACK_H

#include "base/hashtable.h"
#include "base/text.h"
#include "objects/region.h"

#define KPACK_REFERENCE_SECTION ".rocm_kpack_ref"
#define KPACK_ARCH_PLACEHOLDER "@GFXARCH@"

struct kpack_reference {
    const char *library;         /* the library's name in the table of contents */
    struct strings search_paths; /* relative to the library's folder; each may have the placeholder */
};

/* False if SECTION is damaged. */
bool kpack_reference_read(struct bytes section, struct kpack_reference *reference);

struct kpack_entry {
    const char *target;
    uint64_t ordinal, expanded_size;
    struct kpack_entry *next;
};

/* What this file has of one offload bundle. */
struct kpack_bundle {
    const char *name; /* LIBRARY#INDEX, the key of the hash table */
    struct kpack_entry *entries;
    UT_hash_handle hh;
};

struct kpack {
    struct kpack_bundle *bundles;
    struct region *blobs; /* by ordinal */
    size_t blob_count;
    bool is_compressed;
};

bool is_kpack(struct bytes start);

/* The functions below return NULL, or what is wrong. FILE must stay open while *KPACK is in use. */
const char *kpack_read(struct region file, struct kpack *kpack);

/* CODE lasts only for the call. */
typedef void kpack_code_visitor(const char *target, struct bytes code, void *context);

const char *kpack_visit_code(const struct kpack *kpack, const struct kpack_entry *entry,
                             kpack_code_visitor *visit, void *context);

#endif
