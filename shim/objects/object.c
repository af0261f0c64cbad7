#include "objects/object.h"

#include "objects/bitcode.h"

#include <gelf.h>

enum {
    DESCRIPTOR_SIZE = 64,
    DESCRIPTOR_PROPERTIES = 56,
    PROPERTY_WAVE32 = 1 << 10
};

static unsigned kernel_wave(Elf *elf, const GElf_Sym *descriptor)
{
    Elf_Data *data = elf_rawdata(elf_getscn(elf, descriptor->st_shndx), NULL);
    if (!data || !data->d_buf || data->d_size < DESCRIPTOR_SIZE ||
        descriptor->st_value > data->d_size - DESCRIPTOR_SIZE)
        return 0;
    uint16_t properties;
    memcpy(&properties, (const char *)data->d_buf + descriptor->st_value + DESCRIPTOR_PROPERTIES,
           sizeof properties);
    return properties & PROPERTY_WAVE32 ? 32 : 64;
}

static void read_symbols(Elf *elf, Elf_Scn *table, size_t names, struct object *object)
{
    Elf_Data *data = elf_getdata(table, NULL);
    GElf_Sym symbol;
    for (int i = 0; gelf_getsym(data, i, &symbol); i++) {
        const char *name = elf_strptr(elf, names, symbol.st_name);
        if (!name)
            continue;
        bool defined = symbol.st_shndx != SHN_UNDEF;
        if (defined && !object->is_shared && ends_with(name, ".kd"))
            object->kernel_waves |= kernel_wave(elf, &symbol);
        if (GELF_ST_BIND(symbol.st_info) != STB_LOCAL &&
            (defined || GELF_ST_BIND(symbol.st_info) != STB_WEAK))
            strings_add(defined ? &object->defined : &object->undefined, text_copy(name, strlen(name)));
    }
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

    /* libelf may write to its image, and members of archives are not aligned. */
    elf_version(EV_CURRENT);
    Elf *elf = elf_memory(text_copy(object->content.data, object->content.size), object->content.size);
    GElf_Shdr section;
    for (Elf_Scn *each = NULL; (each = elf_nextscn(elf, each));)
        if (gelf_getshdr(each, &section) &&
            section.sh_type == (object->is_shared ? SHT_DYNSYM : SHT_SYMTAB)) {
            read_symbols(elf, each, section.sh_link, object);
            break;
        }
    elf_end(elf);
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
