#include "tool/verify/kpacks.h"

#include "base/files.h"
#include "command/target_id.h"
#include "objects/bundle.h"
#include "tool/readers/kpack.h"
#include "tool/verify/code_object.h"

#include <errno.h>
#include <stdio.h>

/* A bundle that a library asks the runtime to load. */
struct needed_bundle {
    const char *name;
    struct strings kernels;
    struct strings targets; /* those that have been found so far */
};

struct kpack_needs {
    struct kpack_reference reference;
    struct needed_bundle *bundles;
    size_t bundle_count;
    bool has_found_file;
};

struct check {
    struct product *product;
    const char *member;
    struct needed_bundle *bundle;
};

static void check_code(const char *label, struct bytes code, void *context)
{
    const struct check *check = context;
    struct checkpoint checkpoint = product_checkpoint(check->product);
    const char *checked =
        device_code_check(check->product, check->member, label, code, true, &check->bundle->kernels);
    char target[TARGET_ID_SIZE];
    snprintf(target, sizeof target, "%s", checked ? checked : "");
    product_release_if_unchanged(check->product, checkpoint);
    if (*target && !strings_has(&check->bundle->targets, target))
        strings_add(&check->bundle->targets, text_copy(target, strlen(target)));
}

static void check_entry(struct check check, const struct kpack *kpack, const struct kpack_entry *entry)
{
    product_set_unreadable(check.product, check.member, kpack_visit_code(kpack, entry, check_code, &check));
}

void kpack_examine(struct product *product, struct region file)
{
    struct kpack kpack;
    product_set_unreadable(product, NULL, kpack_read(file, &kpack));
    for (const struct kpack_bundle *each = kpack.bundles; each && !product->unreadable;
         each = each->hh.next) {
        struct needed_bundle bundle = {0};
        for (const struct kpack_entry *entry = each->entries; entry; entry = entry->next)
            check_entry((struct check){product, each->name, &bundle}, &kpack, entry);
        product_add_bundle(product, bundle.targets, each->name);
    }
}

bool kpack_note_needs(struct product *product, const struct elf_file *file,
                      const struct registrations *registrations)
{
    struct bytes section = elf_file_section(file, elf_file_find(file, KPACK_REFERENCE_SECTION)).content;
    if (!section.size || !registrations->count)
        return false;
    struct kpack_needs *needs = alloc(sizeof *needs);
    if (!kpack_reference_read(section, &needs->reference)) {
        product_set_unreadable(product, NULL, "its reference to .kpack files is damaged");
        return true;
    }
    needs->bundle_count = registrations->count;
    needs->bundles = alloc(needs->bundle_count * sizeof *needs->bundles);
    for (size_t i = 0; i < registrations->count; i++) {
        needs->bundles[i].name =
            format("%s#%u", needs->reference.library, registrations->items[i].kpack_index);
        for_each_string (kernel, registrations->items[i].kernels)
            strings_add(&needs->bundles[i].kernels, text_copy(kernel, strlen(kernel)));
    }
    product->kpack_needs = needs;
    product->revision++;
    return true;
}

/* The arch for which the runtime would open PATH: what is in the place of the placeholder in PATTERN.
 * Returns "" if it opens PATH for any arch, and NULL if for none. */
static const char *arch_in_path(const char *pattern, const char *path)
{
    const char *placeholder = strstr(pattern, KPACK_ARCH_PLACEHOLDER);
    if (!placeholder)
        return equal(pattern, path) ? "" : NULL;
    const char *suffix = placeholder + strlen(KPACK_ARCH_PLACEHOLDER);
    const char *rest = after_prefix(path, text_copy(pattern, (size_t)(placeholder - pattern)));
    struct target_id id;
    if (!rest || !ends_with(rest, suffix) ||
        !target_id_parse(text_copy(rest, strlen(rest) - strlen(suffix)), &id))
        return NULL;
    return id.processor;
}

static bool is_for_processor(const char *target, const char *processor)
{
    struct target_id id;
    return !*processor || (target_id_parse(target, &id) && equal(id.processor, processor));
}

static void take_code_from(struct product *library, const char *path, struct region file,
                           const char *processor)
{
    struct kpack_needs *needs = library->kpack_needs;
    struct kpack kpack;
    needs->has_found_file = true;
    product_set_unreadable(library, base_name(path), kpack_read(file, &kpack));
    for (size_t i = 0; i < needs->bundle_count && !library->unreadable; i++) {
        struct kpack_bundle *bundle;
        HASH_FIND_STR(kpack.bundles, needs->bundles[i].name, bundle);
        for (const struct kpack_entry *entry = bundle ? bundle->entries : NULL; entry; entry = entry->next)
            if (is_for_processor(entry->target, processor))
                check_entry((struct check){library, base_name(path), &needs->bundles[i]}, &kpack, entry);
    }
}

/* The paths that PATTERN could stand for, going by the names in the folder that has the placeholder. */
static struct strings candidates_on_disk(const char *pattern)
{
    const char *placeholder = strstr(pattern, KPACK_ARCH_PLACEHOLDER);
    if (!placeholder)
        return strings_of((const char *[]){pattern, NULL});
    const char *below = strchrnul(placeholder, '/');
    const char *dir = dir_name(text_copy(pattern, (size_t)(below - pattern)));
    struct strings paths = {0};
    for_each_string (name, dir_list(dir))
        strings_add(&paths, format("%s%s", path_join(dir, name), below));
    return paths;
}

static void search_disk(struct product *library, const char *search_path, struct product *products)
{
    /* The runtime starts from the file that it has mapped, after any symbolic links. */
    const char *real = real_path(library->name);
    if (!real)
        return;
    const char *pattern = *search_path == '/' ? search_path : path_join(dir_name(real), search_path);
    for_each_string (path, candidates_on_disk(pattern)) {
        const char *processor = arch_in_path(pattern, path);
        struct region file;
        if (!processor || !path_exists(path))
            continue;
        if (!region_open(path, &file)) {
            product_set_unreadable(library, base_name(path), strerror(errno));
            continue;
        }
        take_code_from(library, path, file, processor);
        region_close(file);
        for (struct product *other = products; other; other = other->next)
            other->serves_a_library |= other->is_kpack && !other->zip && same_file(other->name, path);
    }
}

static const char *without_dots(const char *path)
{
    struct strings parts = {0};
    for_each_string (part, text_split(path, "/"))
        if (equal(part, "..") && parts.count && !equal(parts.items[parts.count - 1], ".."))
            strings_remove(&parts, parts.count - 1);
        else if (!equal(part, "."))
            strings_add(&parts, part);
    return strings_join(&parts, "/");
}

static const char *path_in_zip(const struct product *product)
{
    return product->name + strlen(product->zip) + 1;
}

/* A host wheel and its device wheels differ in their names, and have the same version and tags. */
static bool install_together(const char *wheel, const char *other)
{
    return equal(strchrnul(base_name(wheel), '-'), strchrnul(base_name(other), '-'));
}

static void search_wheels(struct product *library, const char *search_path, struct product *products)
{
    const char *pattern = without_dots(path_join(dir_name(path_in_zip(library)), search_path));
    for (struct product *other = products; other; other = other->next) {
        if (!other->is_kpack || !other->zip || !install_together(library->zip, other->zip))
            continue;
        const char *processor = arch_in_path(pattern, without_dots(path_in_zip(other)));
        if (processor)
            take_code_from(library, other->name, other->unpacked, processor);
        other->serves_a_library |= processor != NULL;
    }
}

static void resolve(struct product *library, struct product *products)
{
    const struct kpack_needs *needs = library->kpack_needs;
    for_each_string (search_path, needs->reference.search_paths)
        (library->zip ? search_wheels : search_disk)(library, search_path, products);
    for (size_t i = 0; i < needs->bundle_count; i++) {
        product_add_bundle(library, needs->bundles[i].targets, NULL);
        library->kernel_count += needs->has_found_file ? needs->bundles[i].kernels.count : 0;
    }
    if (!needs->has_found_file)
        product_add_fault(
            library, (struct fault){.kind = FAULT_MISSING_KPACK,
                                    .text = format("its device code is in %s, and there is no such file%s",
                                                   strings_join(&needs->reference.search_paths, " or "),
                                                   library->zip ? "; name the device wheels too" : "")});
}

void kpack_resolve_needs(struct product *first)
{
    for (struct product *product = first; product; product = product->next)
        if (product->kpack_needs)
            resolve(product, first);
}
