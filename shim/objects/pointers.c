/* This file does not use libelf, which cannot be linked into the hipRTC library. */
#include "objects/pointers.h"

#include "base/text.h"
#include "objects/bitcode.h"
#include "objects/bitstream.h"

#include <elf.h>
#include <stdlib.h>

struct search {
    struct bytes code;
    const char *prefix, **targets;
    size_t count;
};

/* The item of the result for the variable NAME, or NULL if it is not one of the pointers. */
static const char **place_for(const struct search *search, const char *name)
{
    const char *digits = name ? strstr(name, search->prefix) : NULL;
    if (!digits)
        return NULL;
    char *end;
    digits += strlen(search->prefix);
    unsigned long number = strtoul(digits, &end, 10);
    return end != digits && number < search->count ? &search->targets[number] : NULL;
}

static struct bytes slice(struct bytes whole, uint64_t offset, uint64_t size)
{
    struct bytes part;
    return bytes_slice(whole, offset, size, &part) ? part : (struct bytes){"", 0};
}

static bool read_item(struct bytes table, uint64_t index, void *item, size_t size)
{
    if (index >= table.size / size)
        return false;
    memcpy(item, table.data + index * size, size);
    return true;
}

struct section {
    uint32_t type, link;
    struct bytes content;
};

struct elf {
    struct section *sections;
    size_t count;
};

struct symbols {
    struct bytes table, names;
};

static struct elf read_sections(struct bytes code)
{
    Elf64_Ehdr header = {0};
    read_item(code, 0, &header, sizeof header);
    struct bytes table = slice(code, header.e_shoff, header.e_shnum * sizeof(Elf64_Shdr));
    struct elf elf = {.sections = alloc(header.e_shnum * sizeof *elf.sections)};
    for (Elf64_Shdr each; read_item(table, elf.count, &each, sizeof each); elf.count++)
        elf.sections[elf.count] =
            (struct section){each.sh_type, each.sh_link, slice(code, each.sh_offset, each.sh_size)};
    return elf;
}

static struct symbols symbols_in(const struct elf *elf, size_t index)
{
    if (index >= elf->count || elf->sections[index].link >= elf->count)
        return (struct symbols){0};
    return (struct symbols){elf->sections[index].content, elf->sections[elf->sections[index].link].content};
}

static const char *name_of(const struct symbols *symbols, const Elf64_Sym *symbol)
{
    struct bytes rest = slice(symbols->names, symbol->st_name, symbols->names.size - symbol->st_name);
    return memchr(rest.data, '\0', rest.size) && *rest.data ? rest.data : NULL;
}

/* Only an exported symbol is useful to a caller. Symbols of size zero are skipped, because they can share an
 * address with the next symbol. */
static const char *symbol_at(const struct symbols *symbols, uint64_t address)
{
    Elf64_Sym symbol;
    for (size_t i = 0; read_item(symbols->table, i, &symbol, sizeof symbol); i++)
        if (symbol.st_value == address && symbol.st_size)
            return name_of(symbols, &symbol);
    return NULL;
}

static const char *target_of(const struct symbols *symbols, const Elf64_Rela *relocation)
{
    Elf64_Sym symbol;
    if (ELF64_R_SYM(relocation->r_info) == STN_UNDEF)
        return symbol_at(symbols, (uint64_t)relocation->r_addend);
    bool found = read_item(symbols->table, ELF64_R_SYM(relocation->r_info), &symbol, sizeof symbol);
    return found && !relocation->r_addend ? name_of(symbols, &symbol) : NULL;
}

static const char *target_of_pointer_at(const struct elf *elf, uint64_t address)
{
    Elf64_Rela relocation;
    for (const struct section *section = elf->sections; section < elf->sections + elf->count; section++)
        for (size_t i = 0;
             section->type == SHT_RELA && read_item(section->content, i, &relocation, sizeof relocation); i++)
            if (relocation.r_offset == address) {
                struct symbols symbols = symbols_in(elf, section->link);
                return target_of(&symbols, &relocation);
            }
    return NULL;
}

static void search_elf(const struct search *search)
{
    struct elf elf = read_sections(search->code);
    size_t index = 0;
    while (index < elf.count && elf.sections[index].type != SHT_SYMTAB)
        index++;
    struct symbols symbols = symbols_in(&elf, index);
    Elf64_Sym symbol;
    for (size_t i = 0; read_item(symbols.table, i, &symbol, sizeof symbol); i++) {
        const char **place = place_for(search, name_of(&symbols, &symbol));
        if (place)
            *place = target_of_pointer_at(&elf, symbol.st_value);
    }
}

/* LLVM's numbers for blocks, and for the records in them. */
enum {
    IN_MODULE = 8,
    IN_CONSTANTS = 11,
    IN_STRINGS = 23,
    VARIABLE = 7,
    FUNCTION = 8,
    ALIAS = 14,
    IFUNC = 15,
    SET_TYPE = 1,
    CAST = 11,
    CAST_DEPTH_LIMIT = 4
};

/* A global, which has a name, or a constant. */
struct value {
    uint64_t name_offset, name_size;
    uint64_t source; /* 1 + the id of a variable's initializer or of a cast's operand; 0 for none */
};

struct module {
    struct value *values;
    size_t count, capacity;
    struct bytes names;
};

static bool take_value(const struct bit_record *record, void *context)
{
    struct module *module = context;
    const uint64_t *operands = record->operands, code = record->code;
    struct value value = {0};
    if (record->block == IN_STRINGS) {
        module->names = record->blob;
        return false;
    }
    if (record->block == IN_MODULE &&
        (code == VARIABLE || code == FUNCTION || code == ALIAS || code == IFUNC)) {
        if (record->count > 4)
            value = (struct value){operands[0], operands[1], code == VARIABLE ? operands[4] : 0};
    } else if (record->block == IN_CONSTANTS && code != SET_TYPE) {
        value.source = code == CAST && record->count > 2 ? operands[2] + 1 : 0;
    } else {
        return true;
    }
    module->values = alloc_reserve(module->values, &module->capacity, module->count + 1, sizeof value);
    module->values[module->count++] = value;
    return true;
}

static const char *value_name(const struct module *module, const struct value *value)
{
    struct bytes name = slice(module->names, value->name_offset, value->name_size);
    return name.size ? text_copy(name.data, name.size) : NULL;
}

static const char *initializer_of(const struct module *module, const struct value *value)
{
    for (int depth = 0; depth < CAST_DEPTH_LIMIT && value->source && value->source <= module->count;
         depth++) {
        value = &module->values[value->source - 1];
        if (value->name_size)
            return value_name(module, value);
    }
    return NULL;
}

static void search_bitcode(const struct search *search)
{
    struct module module = {0};
    if (!bitstream_visit(search->code, 1 << IN_MODULE | 1 << IN_CONSTANTS | 1 << IN_STRINGS, take_value,
                         &module))
        return;
    for (size_t i = 0; i < module.count; i++) {
        const struct value *value = &module.values[i];
        const char **place = value->source ? place_for(search, value_name(&module, value)) : NULL;
        if (place)
            *place = initializer_of(&module, value);
    }
}

const char **pointer_targets(struct bytes code, const char *prefix, size_t count)
{
    struct search search = {code, prefix, alloc(count * sizeof *search.targets), count};
    if (bytes_start_with(code, ELFMAG))
        search_elf(&search);
    else if (bytes_start_with(code, BITCODE_MAGIC))
        search_bitcode(&search);
    return search.targets;
}
