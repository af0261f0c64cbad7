#include "objects/constants_object.h"

#include <elf.h>

enum {
    SECTION_DATA = 1,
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
    if (content->size)
        buffer_add(file, content->data, content->size);
    buffer_add(file, (char[8]){0}, -file->size % 8);
}

/* The contents of an object's sections. Its first symbol and its first name are empty. */
struct contents {
    struct buffer names, values, symbols;
};

static struct contents empty_contents(void)
{
    struct contents contents = {0};
    add_name(&contents.names, "");
    buffer_add(&contents.symbols, &(Elf64_Sym){0}, sizeof(Elf64_Sym));
    return contents;
}

static struct buffer object_file(Elf64_Half machine, const struct amdgpu_header *header,
                                 const char *data_name, Elf64_Xword data_flags, struct contents *contents)
{
    Elf64_Shdr sections[SECTION_COUNT] = {
        [SECTION_DATA] = {.sh_type = SHT_PROGBITS, .sh_flags = data_flags, .sh_addralign = 4},
        [SECTION_SYMBOLS] = {.sh_type = SHT_SYMTAB,
                             .sh_link = SECTION_NAMES,
                             .sh_info = 1,
                             .sh_addralign = 8,
                             .sh_entsize = sizeof(Elf64_Sym)},
        [SECTION_NAMES] = {.sh_type = SHT_STRTAB, .sh_addralign = 1},
    };
    sections[SECTION_DATA].sh_name = add_name(&contents->names, data_name);
    sections[SECTION_SYMBOLS].sh_name = add_name(&contents->names, ".symtab");
    sections[SECTION_NAMES].sh_name = add_name(&contents->names, ".strtab");
    Elf64_Ehdr elf = {
        .e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT, header->os_abi,
                    header->abi_version},
        .e_type = ET_REL,
        .e_machine = machine,
        .e_version = EV_CURRENT,
        .e_flags = header->flags,
        .e_ehsize = sizeof elf,
        .e_shentsize = sizeof *sections,
        .e_shnum = SECTION_COUNT,
        .e_shstrndx = SECTION_NAMES,
    };
    struct buffer file = {0};
    buffer_add(&file, &elf, sizeof elf);
    add_section(&file, &sections[SECTION_DATA], &contents->values);
    add_section(&file, &sections[SECTION_SYMBOLS], &contents->symbols);
    add_section(&file, &sections[SECTION_NAMES], &contents->names);
    elf.e_shoff = file.size;
    memcpy(file.data, &elf, sizeof elf);
    buffer_add(&file, sections, sizeof sections);
    return file;
}

struct buffer constants_object(const struct amdgpu_header *header, const struct constant *constants,
                               size_t count)
{
    struct contents contents = empty_contents();
    for (const struct constant *constant = constants; constant < constants + count; constant++) {
        Elf64_Sym symbol = {add_name(&contents.names, constant->name),
                            ELF64_ST_INFO(STB_WEAK, STT_OBJECT),
                            STV_HIDDEN,
                            SECTION_DATA,
                            contents.values.size,
                            constant->size};
        buffer_add(&contents.symbols, &symbol, sizeof symbol);
        buffer_add(&contents.values, &constant->value, sizeof constant->value);
    }
    return object_file(EM_AMDGPU, header, ".rodata", SHF_ALLOC, &contents);
}

/* Without the empty note, GNU ld would make the program's stack executable. */
struct buffer references_object(const struct strings *names)
{
    struct contents contents = empty_contents();
    for_each_string (name, *names) {
        Elf64_Sym symbol = {.st_name = add_name(&contents.names, name),
                            .st_info = ELF64_ST_INFO(STB_GLOBAL, STT_NOTYPE),
                            .st_other = STV_HIDDEN};
        buffer_add(&contents.symbols, &symbol, sizeof symbol);
    }
    return object_file(EM_X86_64, &(struct amdgpu_header){0}, ".note.GNU-stack", 0, &contents);
}
