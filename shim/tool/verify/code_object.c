#include "tool/verify/code_object.h"

#include "command/target_id.h"
#include "objects/elf_file.h"
#include "objects/object.h"
#include "tool/verify/kernels.h"

#define ABI_CONSTANT "__oclc_ABI_version"

/* Up to code object v3, e_flags has one bit for each feature. Since v4 it has two, for unsupported, any, off
 * and on. */
enum {
    ABI_VERSION_V4 = 2,
    V3_XNACK_SHIFT = 8,
    V3_SRAMECC_SHIFT = 9,
    V4_XNACK_SHIFT = 8,
    V4_SRAMECC_SHIFT = 10,
};

struct check {
    struct product *product;
    const char *member, *target;
    struct amdgpu_header header;
    bool *is_relocated; /* by index in the dynamic symbols; NULL until it is needed */
    size_t symbol_count;
};

static struct target_id target_of_header(const struct amdgpu_header *header,
                                         const struct processor *processor)
{
    static const enum feature by_bit[] = {FEATURE_OFF, FEATURE_ON};
    static const enum feature by_field[] = {FEATURE_ANY, FEATURE_ANY, FEATURE_OFF, FEATURE_ON};
    uint32_t flags = header->flags;
    if (header->abi_version >= ABI_VERSION_V4)
        return (struct target_id){processor->name, by_field[flags >> V4_SRAMECC_SHIFT & 3],
                                  by_field[flags >> V4_XNACK_SHIFT & 3]};
    return (struct target_id){processor->name,
                              processor->has_sramecc ? by_bit[flags >> V3_SRAMECC_SHIFT & 1] : FEATURE_ANY,
                              processor->has_xnack ? by_bit[flags >> V3_XNACK_SHIFT & 1] : FEATURE_ANY};
}

static void add_fault(const struct check *check, enum fault_kind kind, const char *symbol, const char *text)
{
    product_add_fault(
        check->product,
        (struct fault){
            .kind = kind, .target = check->target, .text = text, .symbol = symbol, .member = check->member});
}

static bool narrow(enum feature *feature, enum feature other)
{
    if (*feature == FEATURE_ANY)
        *feature = other;
    return other == FEATURE_ANY || other == *feature;
}

/* The runtime picks code by its label, and the loader then goes by the header: both have to fit the GPU. */
static const char *effective_target(const struct check *check, const char *label)
{
    unsigned mach = check->header.flags & AMDGPU_MACH_MASK;
    const struct processor *processor = processor_with_mach(mach);
    struct target_id labelled;
    bool has_label = label && target_id_parse(label, &labelled);
    if (!processor && (!label || !has_label || !processor_named(labelled.processor)))
        return label ? format("%s", label) : format("unknown-0x%02x", mach);
    if (!processor) {
        add_fault(check, FAULT_WRONG_TARGET, NULL,
                  format("the code is for an unknown processor, 0x%02x", mach));
        return NULL;
    }
    struct target_id built = target_of_header(&check->header, processor), both = built;
    if (!has_label || (equal(labelled.processor, built.processor) &&
                       narrow(&both.sramecc, labelled.sramecc) && narrow(&both.xnack, labelled.xnack)))
        return target_id_text(&both);
    add_fault(check, FAULT_WRONG_TARGET, NULL,
              format("the code in this entry is for %s", target_id_text(&built)));
    return NULL;
}

static void note_relocations(struct check *check, struct bytes table, size_t entry_size)
{
    for (size_t at = 0; at < table.size; at += entry_size) {
        uint64_t index = ELF64_R_SYM(bytes_number(table, at + offsetof(Elf64_Rel, r_info), 8));
        if (index < check->symbol_count)
            check->is_relocated[index] = true;
    }
}

static bool is_relocated(const struct elf_file *file, struct check *check, size_t index)
{
    if (!check->is_relocated) {
        check->symbol_count =
            elf_file_section(file, elf_file_find(file, ".dynsym")).content.size / sizeof(Elf64_Sym);
        check->is_relocated = alloc(check->symbol_count);
        for (size_t i = 1; i < file->section_count; i++) {
            struct elf_section section = elf_file_section(file, i);
            unsigned type = section.header.sh_type;
            if ((type == SHT_RELA || type == SHT_REL) && section.header.sh_flags & SHF_ALLOC)
                note_relocations(check, section.content,
                                 type == SHT_RELA ? sizeof(Elf64_Rela) : sizeof(Elf64_Rel));
        }
    }
    return index >= check->symbol_count || check->is_relocated[index];
}

static void check_abi_constant(const struct elf_file *file, const struct elf_symbol *symbol, void *context)
{
    const struct check *check = context;
    unsigned needed = abi_constant_for(&check->header);
    if (!needed || symbol->entry.st_shndx == SHN_UNDEF || !equal(symbol->name, ABI_CONSTANT))
        return;
    uint64_t value = bytes_number(elf_file_symbol_content(file, &symbol->entry), 0, 4);
    if (value == needed)
        return;
    const char *found = value == UINT64_MAX ? "has no value in the file" : format("is %u", (unsigned)value);
    add_fault(check, FAULT_ABI_CONSTANT, ABI_CONSTANT,
              format(ABI_CONSTANT " %s, but code object v%u needs %u", found, check->header.abi_version + 2U,
                     needed));
}

static void check_dynamic_symbol(const struct elf_file *file, const struct elf_symbol *symbol, void *context)
{
    struct check *check = context;
    check_abi_constant(file, symbol, context);
    /* The loader looks up variables and every symbol that a relocation names, even a weak one. It ignores
     * other undefined symbols, such as the name that `extern __shared__` can leave behind. */
    if (symbol->entry.st_shndx == SHN_UNDEF &&
        (GELF_ST_TYPE(symbol->entry.st_info) == STT_OBJECT || is_relocated(file, check, symbol->index)))
        add_fault(check, FAULT_UNDEFINED_SYMBOL, symbol->name, format("undefined symbol %s", symbol->name));
}

static bool check_symbols(const struct elf_file *file, struct check *check)
{
    return elf_file_visit_symbols(file, SHT_DYNSYM, check_dynamic_symbol, check) &&
           elf_file_visit_symbols(file, SHT_SYMTAB, check_abi_constant, check);
}

const char *code_object_check(struct product *product, const char *member, const char *label,
                              struct bytes code)
{
    struct check check = {.product = product, .member = member, .target = label};
    struct elf_file file;
    bool is_readable = elf_file_open(&file, code) && file.section_count;
    if (is_readable) {
        check.header = (struct amdgpu_header){file.header.e_ident[EI_OSABI],
                                              file.header.e_ident[EI_ABIVERSION], file.header.e_flags};
        check.target = effective_target(&check, label);
        is_readable = !check.target || check_symbols(&file, &check);
    }
    elf_file_close(&file);
    if (is_readable)
        return check.target;
    product_set_unreadable(
        product, member,
        format("the code object%s%s is cut short or damaged", label ? " for " : "", label ? label : ""));
    return NULL;
}

const char *device_code_check(struct product *product, const char *member, const char *label,
                              struct bytes code, bool is_for_runtime, const struct strings *kernels)
{
    const struct check check = {.product = product, .member = member, .target = label};
    enum code_form form = code_form_of(code);
    if (form == CODE_EMPTY) {
        add_fault(&check, FAULT_EMPTY_ENTRY, NULL, "the bundle's entry is empty");
        return NULL;
    }
    if (form == CODE_UNKNOWN) {
        product_set_unreadable(product, member, format("the entry for %s is no device code", label));
        return NULL;
    }
    if (form == CODE_RELOCATABLE && is_for_runtime && !equal(label, "amdgcnspirv")) {
        add_fault(&check, FAULT_NOT_LINKED, NULL, "the code is not linked, so it cannot be loaded");
        return NULL;
    }
    product->has_relocatable_code |= form == CODE_RELOCATABLE;
    const char *target = bytes_start_with(code, ELFMAG) ? code_object_check(product, member, label, code)
                                                        : format("%s", label);
    if (target)
        kernels_check(product, member, target, code, kernels);
    return target;
}
