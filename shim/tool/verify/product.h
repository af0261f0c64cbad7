/* What one file holds for AMD GPUs, and what is wrong with that. */
#ifndef HIPSHIM_VERIFY_PRODUCT_H
#define HIPSHIM_VERIFY_PRODUCT_H

#include "base/hashtable.h"
#include "base/text.h"
#include "objects/region.h"

enum fault_kind {
    FAULT_UNDEFINED_SYMBOL,
    FAULT_ABI_CONSTANT,
    FAULT_WRONG_TARGET,
    FAULT_EMPTY_ENTRY,
    FAULT_NOT_LINKED,
    FAULT_MISSING_KERNEL,
    FAULT_MISSING_KPACK,
    FAULT_OVERLAY_PATH,
};

struct fault {
    enum fault_kind kind;
    const char *target; /* of the code that has it; NULL if it concerns the whole file */
    const char *text;
    const char *symbol, *member; /* or NULL */
    struct fault *prev, *next;
};

/* All the bundles that have code for exactly these targets. A bare code object counts as a bundle. */
struct bundle_group {
    struct strings targets;
    size_t count;
    const char *first_member; /* of an archive, or NULL */
    UT_hash_handle hh;
};

struct product {
    const char *name;
    const char *zip;        /* the wheel or other zip file that it is in, or NULL; the name starts with it */
    const char *unreadable; /* why, or NULL */
    struct bundle_group *groups;
    size_t bundle_count;
    size_t kernel_count; /* how many kernel registrations were compared with the device code */
    struct fault *faults;
    size_t faults_left_out;
    bool has_relocatable_code;
    bool is_host_file;
    const char *family; /* shared by files that are builds of one module for different archs, or NULL */

    struct kpack_needs *kpack_needs; /* only for a library whose device code is in .kpack files */
    bool is_kpack;
    bool serves_a_library;  /* a .kpack file that a library uses, which is then judged for its archs */
    struct region unpacked; /* a .kpack file from a zip file, until the libraries have been judged */

    /* Goes up whenever the product keeps a new allocation. See struct checkpoint. */
    size_t revision;
    struct product *next;
};

void product_add_bundle(struct product *product, struct strings targets, const char *member);

/* Duplicates are dropped, and only the first few faults for each target are kept. The texts are copied. */
void product_add_fault(struct product *product, struct fault fault);

/* Only the first reason is kept. A NULL reason is ignored. */
void product_set_unreadable(struct product *product, const char *member, const char *reason);

/* Frees what was allocated while reading a part of a file, unless the product has kept some of it. Memory use
 * thus grows with the number of different findings, and not with the number of bundles. */
struct checkpoint {
    void *mark;
    size_t revision;
};

struct checkpoint product_checkpoint(const struct product *product);
void product_release_if_unchanged(const struct product *product, struct checkpoint checkpoint);

struct target_count {
    const char *target;
    size_t bundles;
    UT_hash_handle hh;
};

/* Sorted by target. */
struct target_count *product_targets(const struct product *product);

#endif
