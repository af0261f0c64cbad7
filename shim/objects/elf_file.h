/* An ELF file in memory, read in place through libelf. */
#ifndef HIPSHIM_OBJECTS_ELF_FILE_H
#define HIPSHIM_OBJECTS_ELF_FILE_H

#include "objects/bytes.h"

#include <gelf.h>

struct elf_file {
    struct bytes bytes;
    Elf *elf;
    GElf_Ehdr header;
    size_t section_count, section_names;
};

struct elf_section {
    const char *name;
    GElf_Shdr header;
    struct bytes content; /* empty if it takes no room in the file */
};

/* False if BYTES is no ELF file, or one whose sections or segments do not lie within it. */
bool elf_file_open(struct elf_file *file, struct bytes bytes);
void elf_file_close(struct elf_file *file);

/* If there is no section at INDEX, the result has an empty name and no content. */
struct elf_section elf_file_section(const struct elf_file *file, size_t index);

/* The index of the first section called NAME, or 0. */
size_t elf_file_find(const struct elf_file *file, const char *name);

struct elf_symbol {
    const char *name;
    size_t index;
    GElf_Sym entry;
};

typedef void symbol_visitor(const struct elf_file *file, const struct elf_symbol *symbol, void *context);

/* Visits the named symbols in the table of this TYPE, SHT_SYMTAB or SHT_DYNSYM. False if the table is
 * damaged. */
bool elf_file_visit_symbols(const struct elf_file *file, unsigned type, symbol_visitor *visit, void *context);

/* The bytes from SYMBOL to the end of its section; empty if they are not in the file. */
struct bytes elf_file_symbol_content(const struct elf_file *file, const GElf_Sym *symbol);

#endif
