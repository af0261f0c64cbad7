#include "objects/constants_object.h"

#include <elf.h>

enum {
    SECTION_RODATA = 1,
    SECTION_SYMBOLS,
    SECTION_NAMES,
    SECTION_COUNT
};

static Elf64_Word add_name(struct buffer *names, const char *name)
{
    buffer_add(names, name, strlen(name) + 1);
    return (Elf64_Word)(names->size - strlen(name) - 1);
}

static void add_section(struct buffer *file, Elf64_Shdr *section, const struct buffer *content)
{
    section->sh_offset = file->size;
    section->sh_size = content->size;
    buffer_add(file, content->data, content->size);
    buffer_add(file, (char[8]){0}, -file->size % 8);
}

struct buffer constants_object(const struct amdgpu_header *header, const struct constant *constants,
                               size_t count)
{
    struct buffer names = {0}, values = {0}, symbols = {0}, file = {0};
    add_name(&names, "");
    buffer_add(&symbols, &(Elf64_Sym){0}, sizeof(Elf64_Sym));
    for (const struct constant *constant = constants; constant < constants + count; constant++) {
        Elf64_Sym symbol = {add_name(&names, constant->name),
                            ELF64_ST_INFO(STB_WEAK, STT_OBJECT),
                            STV_HIDDEN,
                            SECTION_RODATA,
                            values.size,
                            constant->size};
        buffer_add(&symbols, &symbol, sizeof symbol);
        buffer_add(&values, &constant->value, sizeof constant->value);
    }

    Elf64_Shdr sections[SECTION_COUNT] = {
        [SECTION_RODATA] = {.sh_type = SHT_PROGBITS, .sh_flags = SHF_ALLOC, .sh_addralign = 4},
        [SECTION_SYMBOLS] = {.sh_type = SHT_SYMTAB,
                             .sh_link = SECTION_NAMES,
                             .sh_info = 1,
                             .sh_addralign = 8,
                             .sh_entsize = sizeof(Elf64_Sym)},
        [SECTION_NAMES] = {.sh_type = SHT_STRTAB, .sh_addralign = 1},
    };
    sections[SECTION_RODATA].sh_name = add_name(&names, ".rodata");
    sections[SECTION_SYMBOLS].sh_name = add_name(&names, ".symtab");
    sections[SECTION_NAMES].sh_name = add_name(&names, ".strtab");
    Elf64_Ehdr elf = {
        .e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT, header->os_abi,
                    header->abi_version},
        .e_type = ET_REL,
        .e_machine = EM_AMDGPU,
        .e_version = EV_CURRENT,
        .e_flags = header->flags,
        .e_ehsize = sizeof elf,
        .e_shentsize = sizeof *sections,
        .e_shnum = SECTION_COUNT,
        .e_shstrndx = SECTION_NAMES,
    };
    buffer_add(&file, &elf, sizeof elf);
    add_section(&file, &sections[SECTION_RODATA], &values);
    add_section(&file, &sections[SECTION_SYMBOLS], &symbols);
    add_section(&file, &sections[SECTION_NAMES], &names);
    elf.e_shoff = file.size;
    memcpy(file.data, &elf, sizeof elf);
    buffer_add(&file, sections, sizeof sections);
    return file;
}
