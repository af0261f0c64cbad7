#include "objects/object.h"

#include "objects/bitcode.h"
#include "objects/elf_file.h"

enum {
    DESCRIPTOR_SIZE = 64,
    DESCRIPTOR_PROPERTIES = 56,
    PROPERTY_WAVE32 = 1 << 10
};

static unsigned kernel_wave(struct bytes descriptor)
{
    if (descriptor.size < DESCRIPTOR_SIZE)
        return 0;
    return bytes_number(descriptor, DESCRIPTOR_PROPERTIES, 2) & PROPERTY_WAVE32 ? 32 : 64;
}

static void read_symbol(const struct elf_file *file, const struct elf_symbol *symbol, void *context)
{
    struct object *object = context;
    bool defined = symbol->entry.st_shndx != SHN_UNDEF;
    unsigned binding = GELF_ST_BIND(symbol->entry.st_info);
    if (defined && !object->is_shared && ends_with(symbol->name, ".kd"))
        object->kernel_waves |= kernel_wave(elf_file_symbol_content(file, &symbol->entry));
    if (binding != STB_LOCAL && (defined || binding != STB_WEAK))
        strings_add(defined ? &object->defined : &object->undefined,
                    text_copy(symbol->name, strlen(symbol->name)));
}

static void read_elf(struct object *object)
{
    Elf64_Ehdr header;
    if (object->content.size < sizeof header)
        return;
    memcpy(&header, object->content.data, sizeof header);
    object->kind = header.e_machine == EM_AMDGPU && header.e_ident[EI_CLASS] == ELFCLASS64 ? OBJECT_AMDGPU_ELF
                                                                                           : OBJECT_HOST;
    if (object->kind == OBJECT_HOST)
        return;
    object->header =
        (struct amdgpu_header){header.e_ident[EI_OSABI], header.e_ident[EI_ABIVERSION], header.e_flags};
    object->is_shared = header.e_type == ET_DYN;

    struct elf_file file;
    if (!elf_file_open(&file, object->content) ||
        !elf_file_visit_symbols(&file, object->is_shared ? SHT_DYNSYM : SHT_SYMTAB, read_symbol, object))
        object->kind = OBJECT_UNKNOWN;
    elf_file_close(&file);
}

struct object object_read(struct bytes content)
{
    struct object object = {.content = content};
    if (bytes_start_with(content, ELFMAG))
        read_elf(&object);
    else if (bytes_start_with(content, BITCODE_MAGIC))
        bitcode_read(&object);
    return object;
}

unsigned abi_constant_for(const struct amdgpu_header *header)
{
    /* Code objects v2 to v4 share one layout of the hidden kernel arguments. */
    static const unsigned by_abi_version[] = {400, 400, 400, 500, 600};
    bool known = header->os_abi == AMDGPU_OS_ABI_HSA && header->abi_version < COUNT_OF(by_abi_version);
    return known ? by_abi_version[header->abi_version] : 0;
}
