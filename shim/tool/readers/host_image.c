#include "tool/readers/host_image.h"

#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

struct symbol_table {
    struct bytes symbols, names;
    struct bytes section_indexes; /* only in a file with more sections than 16 bits can count */
};

static bool is_object(const struct host_image *image)
{
    return image->file->header.e_type == ET_REL;
}

static bool holds(const struct host_section *section, uint64_t address)
{
    return address - section->address < section->content.size;
}

static const char *text_in(struct bytes bytes)
{
    return bytes.size && memchr(bytes.data, '\0', bytes.size) ? bytes.data : NULL;
}

static struct host_pointer target_of(const struct host_image *image, const struct symbol_table *table,
                                     const Elf64_Rela *relocation)
{
    uint64_t index = ELF64_R_SYM(relocation->r_info), addend = (uint64_t)relocation->r_addend;
    struct bytes entry;
    Elf64_Sym symbol;
    if (index == STN_UNDEF)
        return (struct host_pointer){.address = addend};
    if (!bytes_slice(table->symbols, index * sizeof symbol, sizeof symbol, &entry))
        return (struct host_pointer){0};
    memcpy(&symbol, entry.data, sizeof symbol);
    struct host_pointer target = {.symbol = text_in(bytes_from(table->names, symbol.st_name))};
    uint64_t section =
        symbol.st_shndx == SHN_XINDEX ? bytes_number(table->section_indexes, index * 4, 4) : symbol.st_shndx;
    if (section != SHN_UNDEF && section < image->file->section_count)
        target.address = (is_object(image) ? image->sections[section].address : 0) + symbol.st_value + addend;
    return target;
}

/* The sections whose relocations are kept. */
struct selection {
    const struct host_section **sections;
    size_t count;
};

static bool is_selected(const struct selection *selection, uint64_t place)
{
    for (size_t i = 0; i < selection->count; i++)
        if (holds(selection->sections[i], place))
            return true;
    return false;
}

static void add_relocations(struct host_image *image, const struct elf_section *list,
                            struct bytes section_indexes, const struct selection *selection)
{
    struct elf_section symbols = elf_file_section(image->file, list->header.sh_link);
    struct symbol_table table = {
        symbols.content, elf_file_section(image->file, symbols.header.sh_link).content, section_indexes};
    uint64_t base = is_object(image) ? selection->sections[0]->address : 0;
    Elf64_Rela relocation;
    for (size_t at = 0; list->content.size - at >= sizeof relocation; at += sizeof relocation) {
        memcpy(&relocation, list->content.data + at, sizeof relocation);
        if (at && at % BYTES_STEP == 0)
            bytes_passed((struct bytes){list->content.data, at});
        if (!is_selected(selection, base + relocation.r_offset))
            continue;
        image->relocations = alloc_reserve(image->relocations, &image->relocation_capacity,
                                           image->relocation_count + 1, sizeof *image->relocations);
        image->relocations[image->relocation_count++] =
            (struct host_relocation){base + relocation.r_offset, target_of(image, &table, &relocation)};
    }
}

static int by_place(const void *a, const void *b)
{
    const struct host_relocation *first = a, *second = b;
    return (first->place > second->place) - (first->place < second->place);
}

struct host_image host_image_of(const struct elf_file *file, host_section_filter *needs_relocations)
{
    size_t count = file->section_count;
    struct host_image image = {.file = file, .sections = alloc(count * sizeof *image.sections)};
    struct selection selection = {.sections = alloc(count * sizeof(void *))};
    struct bytes section_indexes = {0};
    for (size_t i = 0; i < count; i++) {
        struct elf_section section = elf_file_section(file, i);
        image.sections[i] =
            (struct host_section){section.name, section.header.sh_type,
                                  is_object(&image) ? section.header.sh_offset : section.header.sh_addr,
                                  section.header.sh_flags & SHF_ALLOC ? section.content : (struct bytes){0}};
        if (section.header.sh_type == SHT_SYMTAB_SHNDX)
            section_indexes = section.content;
        if (needs_relocations(&image.sections[i]))
            selection.sections[selection.count++] = &image.sections[i];
    }
    for (size_t i = 0; i < count; i++) {
        if (image.sections[i].type != SHT_RELA)
            continue;
        /* An object has a list for each section. The loader's lists are for the whole file. */
        struct elf_section list = elf_file_section(file, i);
        const struct host_section *subject = &image.sections[list.header.sh_info % count];
        if (is_object(&image) && needs_relocations(subject))
            add_relocations(&image, &list, section_indexes, &(struct selection){&subject, 1});
        else if (!is_object(&image) && list.header.sh_flags & SHF_ALLOC)
            add_relocations(&image, &list, section_indexes, &selection);
    }
    if (image.relocation_count)
        qsort(image.relocations, image.relocation_count, sizeof *image.relocations, by_place);
    return image;
}

struct bytes host_image_at(const struct host_image *image, uint64_t address)
{
    if (address && is_object(image))
        return bytes_from(image->file->bytes, address);
    for (size_t i = 0; address && i < image->file->section_count; i++)
        if (holds(&image->sections[i], address))
            return bytes_from(image->sections[i].content, address - image->sections[i].address);
    return (struct bytes){0};
}

const char *host_image_text(const struct host_image *image, uint64_t address)
{
    return text_in(host_image_at(image, address));
}

const struct host_pointer *host_image_relocation(const struct host_image *image, uint64_t place)
{
    const struct host_relocation key = {.place = place}, *found = NULL;
    if (image->relocation_count)
        found = bsearch(&key, image->relocations, image->relocation_count, sizeof key, by_place);
    return found ? &found->target : NULL;
}

struct host_pointer host_image_pointer(const struct host_image *image, uint64_t place)
{
    const struct host_pointer *relocated = host_image_relocation(image, place);
    if (relocated)
        return *relocated;
    /* Programs at a fixed address and packed relocations (RELR) keep the address in the pointer itself. */
    uint64_t stored = bytes_number(host_image_at(image, place), 0, 8);
    return (struct host_pointer){.address = stored == UINT64_MAX ? 0 : stored};
}
