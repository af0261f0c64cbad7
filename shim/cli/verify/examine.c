#include "cli/verify/examine.h"

#include "base/files.h"
#include "cli/verify/code_object.h"
#include "cli/verify/kernels.h"
#include "cli/verify/lost_code.h"
#include "objects/archive.h"
#include "objects/bitcode.h"
#include "objects/elf_file.h"
#include "objects/host_bundles.h"

#include <ctype.h>

enum {
    ARCHIVE_DEPTH_LIMIT = 8
};

struct reading {
    struct product *product;
    const char *member;
    int depth;
    bool is_thin;
    struct expected_kernels *expected;
};

static void examine(struct reading *reading, struct bytes content);

bool is_product(struct bytes start)
{
    return bytes_start_with(start, ELFMAG) || bytes_start_with(start, BITCODE_MAGIC) || is_archive(start) ||
           is_bundle(start);
}

bool is_spoilt_product(const char *name, struct bytes start)
{
    bool is_text = start.size >= strlen(ELFMAG);
    for (size_t i = 0; i < start.size && i < PRODUCT_START_SIZE; i++)
        is_text &= isprint((unsigned char)start.data[i]) || isspace((unsigned char)start.data[i]);
    return !is_text && matches_any(base_name(name), "*.o *.a *.so *.so.*[0-9] *.co *.hsaco *.hipfb");
}

static void add_fault(const struct reading *reading, enum fault_kind kind, const char *target,
                      const char *text)
{
    product_add_fault(
        reading->product,
        (struct fault){.kind = kind, .target = target, .text = text, .member = reading->member});
}

/* The target that the entry serves, or NULL. */
static const char *examine_entry(const struct reading *reading, const struct bundle_entry *entry,
                                 bool is_for_runtime)
{
    struct product *product = reading->product;
    enum code_form form = code_form_of(entry->content);
    if (form == CODE_EMPTY) {
        add_fault(reading, FAULT_EMPTY_ENTRY, entry->target, "the bundle's entry is empty");
        return NULL;
    }
    if (form == CODE_UNKNOWN) {
        product_set_unreadable(product, reading->member,
                               format("the entry for %s is no device code", entry->target));
        return NULL;
    }
    if (form == CODE_RELOCATABLE && is_for_runtime && !equal(entry->target, "amdgcnspirv")) {
        add_fault(reading, FAULT_NOT_LINKED, entry->target, "the code is not linked, so it cannot be loaded");
        return NULL;
    }
    product->has_relocatable_code |= form == CODE_RELOCATABLE;
    if (bytes_start_with(entry->content, ELFMAG))
        return code_object_check(product, reading->member, entry->target, entry->content);
    return format("%s", entry->target);
}

static void examine_bundle(const struct bundle *bundle, void *context)
{
    const struct reading *reading = context;
    struct checkpoint checkpoint = product_checkpoint(reading->product);
    struct strings targets = {0}, kernels = kernels_expected_in(reading->expected, bundle);
    reading->product->kernel_count += kernels.count;
    for (size_t i = 0; i < bundle->count; i++) {
        const char *target = examine_entry(reading, &bundle->entries[i], bundle->is_for_runtime);
        if (target)
            kernels_check(reading->product, reading->member, target, bundle->entries[i].content, &kernels);
        if (target && !strings_has(&targets, target))
            strings_add(&targets, target);
        bytes_passed(bundle->entries[i].content);
    }
    product_add_bundle(reading->product, targets, reading->member);
    product_release_if_unchanged(reading->product, checkpoint);
}

static void examine_bare_code(const struct reading *reading, struct bytes code)
{
    struct checkpoint checkpoint = product_checkpoint(reading->product);
    struct strings targets = {0};
    const char *target = code_object_check(reading->product, reading->member, NULL, code);
    if (target)
        strings_add(&targets, target);
    reading->product->has_relocatable_code |= code_form_of(code) == CODE_RELOCATABLE;
    product_add_bundle(reading->product, targets, reading->member);
    product_release_if_unchanged(reading->product, checkpoint);
}

static void examine_bundles(struct reading *reading, struct bytes content)
{
    struct product *product = reading->product;
    struct checkpoint checkpoint = product_checkpoint(product);
    struct elf_file file;
    bool is_elf = bytes_start_with(content, ELFMAG) && elf_file_open(&file, content);
    struct registrations registrations = is_elf ? registrations_of(&file) : (struct registrations){0};
    reading->expected = expected_kernels_of(content, &registrations);

    size_t before = product->bundle_count;
    const char *problem = host_bundles_visit(content, examine_bundle, reading);
    if (is_elf) {
        lost_code_check(product, reading->member, &file, &registrations,
                        problem || product->bundle_count > before);
        elf_file_close(&file);
    }
    product_set_unreadable(product, reading->member, problem);
    product_release_if_unchanged(product, checkpoint);
}

static bool examine_member(const char *name, struct bytes member, void *context)
{
    const struct reading *archive = context;
    if (is_product(member) && !is_thin_archive(member))
        examine(&(struct reading){.product = archive->product, .member = name, .depth = archive->depth + 1},
                member);
    else if (is_spoilt_product(name, member))
        product_set_unreadable(archive->product, name, "the object is damaged");
    bytes_passed(member);
    if (archive->is_thin)
        bytes_unmap(member);
    return !archive->product->unreadable;
}

static void examine_archive(struct reading *reading, struct bytes content)
{
    reading->is_thin = is_thin_archive(content);
    if (reading->depth == ARCHIVE_DEPTH_LIMIT)
        product_set_unreadable(reading->product, reading->member,
                               format("archives are nested past the limit of %d", ARCHIVE_DEPTH_LIMIT));
    else if (!archive_visit(reading->product->name, content, examine_member, reading))
        product_set_unreadable(reading->product, reading->member,
                               reading->is_thin ? "the thin archive is damaged, or a member of it is missing"
                                                : "the archive is cut short or damaged");
}

static void examine(struct reading *reading, struct bytes content)
{
    bool is_bare_code = bytes_start_with(content, ELFMAG) && code_form_of(content) != CODE_UNKNOWN;
    reading->product->is_host_file |= !is_bare_code && !is_bundle(content);
    if (is_bare_code)
        examine_bare_code(reading, content);
    else if (is_archive(content))
        examine_archive(reading, content);
    else
        examine_bundles(reading, content);
}

void product_examine(struct product *product, struct bytes content)
{
    examine(&(struct reading){.product = product}, content);
}
