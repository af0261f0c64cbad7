#include "tool/verify/examine.h"

#include "objects/archive.h"
#include "objects/elf_file.h"
#include "objects/host_bundles.h"
#include "tool/readers/kpack.h"
#include "tool/verify/code_object.h"
#include "tool/verify/file_kinds.h"
#include "tool/verify/kernels.h"
#include "tool/verify/kpacks.h"
#include "tool/verify/lost_code.h"
#include "tool/verify/overlay_paths.h"

#include <errno.h>

enum {
    ARCHIVE_DEPTH_LIMIT = 8
};

struct reading {
    struct product *product;
    const char *member;
    int depth;
    struct expected_kernels *expected;
};

static void examine(struct reading *reading, struct region file);

static void examine_bundle(const struct bundle *bundle, void *context)
{
    const struct reading *reading = context;
    struct checkpoint checkpoint = product_checkpoint(reading->product);
    struct strings targets = {0}, kernels = kernels_expected_in(reading->expected, bundle);
    reading->product->kernel_count += kernels.count;
    for (size_t i = 0; i < bundle->count; i++) {
        const struct bundle_entry *entry = &bundle->entries[i];
        const char *target = device_code_check(reading->product, reading->member, entry->target,
                                               entry->content, bundle->is_for_runtime, &kernels);
        if (target && !strings_has(&targets, target))
            strings_add(&targets, target);
        bytes_passed(entry->content);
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
    bool is_in_kpack = is_elf && !reading->member && kpack_note_needs(product, &file, &registrations);
    if (!is_in_kpack) {
        size_t before = product->bundle_count;
        reading->expected = expected_kernels_of(content, &registrations);
        const char *problem = host_bundles_visit(content, examine_bundle, reading);
        if (is_elf)
            lost_code_check(product, reading->member, &file, &registrations,
                            problem || product->bundle_count > before);
        product_set_unreadable(product, reading->member, problem);
    }
    if (is_elf) {
        overlay_paths_check_elf(product, &file);
        elf_file_close(&file);
    }
    product_release_if_unchanged(product, checkpoint);
}

static bool examine_member(const char *name, struct region member, void *context)
{
    const struct reading *archive = context;
    char buffer[FILE_START_SIZE];
    struct bytes start = region_read(member, 0, buffer, sizeof buffer);
    if (is_product(start) && !is_thin_archive(start) && !is_foreign_code(start))
        examine(&(struct reading){.product = archive->product, .member = name, .depth = archive->depth + 1},
                member);
    else if (is_damaged_product(name, start))
        product_set_unreadable(archive->product, name, "the object is damaged");
    return !archive->product->unreadable;
}

static void examine_archive(struct reading *reading, struct region archive, bool is_thin)
{
    if (reading->depth == ARCHIVE_DEPTH_LIMIT)
        product_set_unreadable(reading->product, reading->member,
                               format("archives are nested past the limit of %d", ARCHIVE_DEPTH_LIMIT));
    else if (!archive_visit_regions(reading->product->name, archive, examine_member, reading))
        product_set_unreadable(reading->product, reading->member,
                               is_thin ? "the thin archive is damaged, or a member of it is missing"
                                       : "the archive is cut short or damaged");
}

static void examine_mapped(struct reading *reading, struct region file, bool is_bare_code)
{
    struct bytes content = region_map(file);
    if (!content.data)
        product_set_unreadable(reading->product, reading->member, strerror(errno));
    else if (is_bare_code)
        examine_bare_code(reading, content);
    else
        examine_bundles(reading, content);
    region_unmap(file, content);
}

static void examine(struct reading *reading, struct region file)
{
    char buffer[FILE_START_SIZE];
    struct bytes start = region_read(file, 0, buffer, sizeof buffer);
    bool is_bare_code = bytes_start_with(start, ELFMAG) && code_form_of(start) != CODE_UNKNOWN;
    reading->product->is_host_file |= !is_bare_code && !is_bundle(start) && !is_kpack(start);
    reading->product->is_kpack |= is_kpack(start) && !reading->member;
    if (is_archive(start))
        examine_archive(reading, file, is_thin_archive(start));
    else if (is_kpack(start))
        kpack_examine(reading->product, file);
    else
        examine_mapped(reading, file, is_bare_code);
}

void product_examine(struct product *product, struct region file)
{
    examine(&(struct reading){.product = product}, file);
}
