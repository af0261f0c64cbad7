#include "tool/verify/lost_code.h"

struct imports {
    bool has_bundle;       /* a link should have defined this symbol */
    bool has_kernel_stubs; /* only the host's stub of a kernel calls __hipPopCallConfiguration */
    bool has_registration;
};

static void note_import(const struct elf_file *file, const struct elf_symbol *symbol, void *context)
{
    (void)file;
    struct imports *imports = context;
    if (symbol->entry.st_shndx != SHN_UNDEF)
        return;
    imports->has_bundle |= after_prefix(symbol->name, "__hip_fatbin") != NULL;
    imports->has_kernel_stubs |= equal(symbol->name, "__hipPopCallConfiguration");
    imports->has_registration |= equal(symbol->name, "__hipRegisterFatBinary");
}

static const char *loss_in_linked_file(const struct elf_file *file, const struct registrations *registrations,
                                       bool has_bundles)
{
    struct imports imports = {0};
    elf_file_visit_symbols(file, SHT_DYNSYM, note_import, &imports);
    bool has_wrappers = elf_file_section(file, elf_file_find(file, WRAPPER_SECTION)).content.size;
    if (has_wrappers && (!has_bundles || imports.has_bundle))
        return "it registers device code that it does not hold; objects of -fgpu-rdc need a link with "
               "-fgpu-rdc --hip-link";
    /* --gc-sections can remove the table of entries, but not the stubs that are in use. */
    if (registrations->has_unregistered_entries ||
        (imports.has_kernel_stubs && !imports.has_registration && !has_wrappers))
        return "its link dropped device code; objects of -fgpu-rdc need a link by hipcc or clang with "
               "-fgpu-rdc --hip-link";
    return NULL;
}

void lost_code_check(struct product *product, const char *member, const struct elf_file *file,
                     const struct registrations *registrations, bool has_bundles)
{
    const char *loss = NULL;
    if (!file->section_count && bytes_find(file->bytes, "__hipRegisterFatBinary"))
        product_set_unreadable(product, member, "it has no section table by which to find its device code");
    else if (file->header.e_type != ET_REL)
        loss = loss_in_linked_file(file, registrations, has_bundles);
    if (loss)
        product_add_fault(product, (struct fault){.kind = FAULT_NOT_LINKED, .text = loss, .member = member});
}
