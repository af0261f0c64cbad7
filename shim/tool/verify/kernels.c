#include "tool/verify/kernels.h"

#include "objects/host_bundles.h"
#include "objects/object.h"

#define DESCRIPTOR_SUFFIX ".kd"

struct expected_kernels {
    const char
        *bundle; /* the key; NULL for the relocatable code of an object that was built with -fgpu-rdc */
    struct strings kernels;
    UT_hash_handle hh;
};

static void count_relocatable_bundle(const struct bundle *bundle, void *count)
{
    *(size_t *)count += !bundle->is_for_runtime;
}

/* After `ld -r` has merged several objects of -fgpu-rdc, nothing says which kernels belong to which code. */
static bool has_one_relocatable_unit(struct bytes file, const struct registrations *registrations)
{
    size_t units = 0, bundles = 0;
    for (size_t i = 0; i < registrations->count; i++)
        units += !registrations->items[i].bundle;
    return units == 1 && !host_bundles_visit(file, count_relocatable_bundle, &bundles) && bundles == 1;
}

struct expected_kernels *expected_kernels_of(struct bytes file, const struct registrations *registrations)
{
    struct expected_kernels *table = NULL, *item;
    bool takes_relocatable = has_one_relocatable_unit(file, registrations);
    for (size_t i = 0; i < registrations->count; i++) {
        const struct registration *registration = &registrations->items[i];
        if (!registration->bundle && !takes_relocatable)
            continue;
        /* After a link with -fgpu-rdc, all the translation units share one bundle. */
        HASH_FIND_PTR(table, &registration->bundle, item);
        if (!item) {
            item = alloc(sizeof *item);
            item->bundle = registration->bundle;
            HASH_ADD_PTR(table, bundle, item);
        }
        strings_append(&item->kernels, registration->kernels.items);
    }
    return table;
}

struct strings kernels_expected_in(struct expected_kernels *expected, const struct bundle *bundle)
{
    const char *key = bundle->is_for_runtime ? bundle->start : NULL;
    struct expected_kernels *item = NULL;
    if (key || !bundle->is_for_runtime)
        HASH_FIND_PTR(expected, &key, item);
    return item ? item->kernels : (struct strings){0};
}

static void cross_off(struct string_set **missing, const char *symbol)
{
    size_t length = strlen(symbol) - (ends_with(symbol, DESCRIPTOR_SUFFIX) ? strlen(DESCRIPTOR_SUFFIX) : 0);
    struct string_set *found;
    HASH_FIND(hh, *missing, symbol, length, found);
    if (found)
        HASH_DEL(*missing, found);
}

static void cross_off_if_defined(const struct elf_file *file, const struct elf_symbol *symbol, void *missing)
{
    (void)file;
    if (symbol->entry.st_shndx != SHN_UNDEF)
        cross_off(missing, symbol->name);
}

/* False if the symbols of CODE cannot be read. */
static bool cross_off_symbols(struct string_set **missing, struct bytes code)
{
    struct elf_file file;
    if (!elf_file_open(&file, code)) {
        struct object module = object_read(code);
        for_each_string (symbol, module.defined)
            cross_off(missing, symbol);
        return module.kind == OBJECT_AMDGPU_BITCODE;
    }
    bool is_read = elf_file_visit_symbols(&file, SHT_DYNSYM, cross_off_if_defined, missing) &&
                   (!*missing || elf_file_visit_symbols(&file, SHT_SYMTAB, cross_off_if_defined, missing));
    elf_file_close(&file);
    return is_read;
}

void kernels_check(struct product *product, const char *member, const char *target, struct bytes code,
                   const struct strings *kernels)
{
    /* SPIR-V has no symbol table, and is compiled for the GPU only when it is loaded. */
    if (!kernels->count || equal(target, "amdgcnspirv"))
        return;
    struct checkpoint checkpoint = product_checkpoint(product);
    struct string_set *missing = NULL;
    for_each_string (kernel, *kernels)
        string_set_add(&missing, kernel);
    if (cross_off_symbols(&missing, code))
        for (const struct string_set *kernel = missing; kernel; kernel = kernel->hh.next)
            product_add_fault(product,
                              (struct fault){.kind = FAULT_MISSING_KERNEL,
                                             .target = target,
                                             .text = format("the host registers the kernel %s, but the "
                                                            "device code lacks it",
                                                            kernel->text),
                                             .symbol = kernel->text,
                                             .member = member});
    product_release_if_unchanged(product, checkpoint);
}
