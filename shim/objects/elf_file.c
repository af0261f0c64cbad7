#include "objects/elf_file.h"

#include <string.h>

enum {
    SYMBOLS_AT_A_TIME = 4096
};

static bool locate_section(const struct elf_file *file, size_t index, struct elf_section *section)
{
    const GElf_Shdr *header = gelf_getshdr(elf_getscn(file->elf, index), &section->header);
    return header && (header->sh_type == SHT_NOBITS || header->sh_type == SHT_NULL || !header->sh_size ||
                      bytes_slice(file->bytes, header->sh_offset, header->sh_size, &section->content));
}

static bool sections_are_whole(struct elf_file *file)
{
    /* libelf reports a truncated section table as having no sections. */
    if (elf_getshdrnum(file->elf, &file->section_count) != 0 || !file->section_count)
        return false;
    struct elf_section section;
    for (size_t i = 1; i < file->section_count; i++)
        if (!locate_section(file, i, &section))
            return false;
    return elf_getshdrstrndx(file->elf, &file->section_names) == 0 &&
           elf_strptr(file->elf, file->section_names, 0);
}

static bool segments_are_whole(const struct elf_file *file)
{
    GElf_Phdr segment;
    struct bytes content;
    for (int i = 0; i < file->header.e_phnum; i++)
        if (!gelf_getphdr(file->elf, i, &segment) ||
            (segment.p_filesz && !bytes_slice(file->bytes, segment.p_offset, segment.p_filesz, &content)))
            return false;
    return true;
}

bool elf_file_open(struct elf_file *file, struct bytes bytes)
{
    elf_version(EV_CURRENT);
    /* libelf writes to its image only when it is asked to change the file. */
    *file = (struct elf_file){.bytes = bytes, .elf = elf_memory((char *)bytes.data, bytes.size)};
    if (gelf_getehdr(file->elf, &file->header) &&
        (file->header.e_shoff ? sections_are_whole(file) : segments_are_whole(file)))
        return true;
    elf_file_close(file);
    return false;
}

void elf_file_close(struct elf_file *file)
{
    elf_end(file->elf);
    file->elf = NULL;
}

struct elf_section elf_file_section(const struct elf_file *file, size_t index)
{
    struct elf_section section = {0};
    if (locate_section(file, index, &section))
        section.name = elf_strptr(file->elf, file->section_names, section.header.sh_name);
    if (!section.name)
        section.name = "";
    return section;
}

size_t elf_file_find(const struct elf_file *file, const char *name)
{
    for (size_t i = 1; i < file->section_count; i++)
        if (strcmp(elf_file_section(file, i).name, name) == 0)
            return i;
    return 0;
}

static bool visit_table(const struct elf_file *file, Elf_Scn *table, size_t names, symbol_visitor *visit,
                        void *context)
{
    Elf_Data *data = elf_getdata(table, NULL);
    struct elf_symbol symbol;
    for (symbol.index = 1; gelf_getsym(data, (int)symbol.index, &symbol.entry); symbol.index++) {
        symbol.name = elf_strptr(file->elf, names, symbol.entry.st_name);
        if (!symbol.name)
            return false;
        if (*symbol.name)
            visit(file, &symbol, context);
        if (symbol.index % SYMBOLS_AT_A_TIME == 0)
            bytes_passed(file->bytes);
    }
    return data;
}

bool elf_file_visit_symbols(const struct elf_file *file, unsigned type, symbol_visitor *visit, void *context)
{
    GElf_Shdr header;
    for (Elf_Scn *each = NULL; (each = elf_nextscn(file->elf, each));)
        if (gelf_getshdr(each, &header) && header.sh_type == type)
            return visit_table(file, each, header.sh_link, visit, context);
    return true;
}

struct bytes elf_file_symbol_content(const struct elf_file *file, const GElf_Sym *symbol)
{
    struct elf_section section = {0};
    if (symbol->st_shndx >= SHN_LORESERVE || !locate_section(file, symbol->st_shndx, &section))
        return (struct bytes){0};
    return bytes_from(section.content,
                      symbol->st_value - (file->header.e_type == ET_REL ? 0 : section.header.sh_addr));
}
