/* Offload bundles: the device code of one translation unit or device link, once for each target. */
#ifndef HIPSHIM_OBJECTS_BUNDLE_H
#define HIPSHIM_OBJECTS_BUNDLE_H

#include "objects/bytes.h"

#define BUNDLE_MAGIC "__CLANG_OFFLOAD_BUNDLE__"

enum {
    BUNDLE_ENTRY_LIMIT = 512,
    TARGET_ID_SIZE = 64,
};

enum code_form {
    CODE_EMPTY,
    CODE_UNKNOWN,
    CODE_RELOCATABLE, /* bitcode or an object, which still needs a device link */
    CODE_FINISHED,    /* a code object */
    CODE_SPIRV,
};

enum code_form code_form_of(struct bytes code);

struct bundle_entry {
    char target[TARGET_ID_SIZE]; /* gfx90a:xnack+ */
    struct bytes content;
};

/* Only the entries for AMD GPUs. */
struct bundle {
    struct bundle_entry entries[BUNDLE_ENTRY_LIMIT];
    size_t count;
    bool is_for_runtime; /* the HIP runtime loads it as it is, with no further link */
    const char *start;   /* its place in the data that was searched, or NULL if it is spread over several */
};

/* BUNDLE and its contents last only for the call. */
typedef void bundle_visitor(const struct bundle *bundle, void *context);

/* Whether DATA starts with a bundle: plain, compressed, or as the new offload driver packs it. */
bool is_bundle(struct bytes data);

/* The functions below return NULL, or what is wrong with the data. */

/* DATA is any number of bundles, with padding between them. host_bundles.h finds them in host files. */
const char *bundles_visit(struct bytes data, bool is_for_runtime, bundle_visitor *visit, void *context);

/* Adds an entry with an ID such as hipv4-amdgcn-amd-amdhsa--gfx90a. Entries that are not for AMD GPUs are
 * ignored. */
const char *bundle_add(struct bundle *bundle, struct bytes id, struct bytes content);

#endif
