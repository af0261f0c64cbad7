#include "objects/bitcode.h"

#include "objects/bitstream.h"

#include <sys/param.h>

enum {
    BLOCK_MODULE = 8,
    BLOCK_CONSTANTS = 11,
    BLOCK_IDENTIFICATION = 13,
    BLOCK_METADATA = 15,
    BLOCK_STRINGS = 23
};
enum {
    MODULE_TRIPLE = 2,
    MODULE_VARIABLE = 7,
    MODULE_FUNCTION = 8,
    MODULE_ALIAS = 14,
    MODULE_IFUNC = 15
};
enum {
    CONSTANT_SET_TYPE = 1,
    CONSTANT_INTEGER = 4,
    CONSTANT_BYTES = 8
};
enum {
    METADATA_VALUE = 2,
    METADATA_NODE = 3,
    METADATA_STRINGS = 35
};
enum {
    LINKAGE_INTERNAL = 3,
    LINKAGE_EXTERN_WEAK = 7,
    LINKAGE_PRIVATE = 9,
    LINKAGE_AVAILABLE_EXTERNALLY = 12
};

enum {
    ARRAY_START_SIZE = 32
};

struct numbers {
    uint64_t *items;
    size_t count, capacity;
};

struct module {
    struct object *object;
    struct numbers symbols; /* for each: the offset and size of its name, and whether it is defined */
    struct numbers values;  /* by value id: an integer constant, or 0 */

    /* Metadata ids count the strings first, and then the values. */
    uint64_t string_count, flag_id;
    const char *flag_name;
    struct numbers metadata_values;
};

bool is_amdgpu_triple(const char *triple)
{
    return after_prefix(triple, "amdgcn") || after_prefix(triple, "amdgpu");
}

static void add_number(struct numbers *list, uint64_t number)
{
    list->items = alloc_reserve(list->items, &list->capacity, list->count + 1, sizeof *list->items);
    list->items[list->count++] = number;
}

static const char *record_text(const struct bit_record *record)
{
    char *text = alloc(record->count + 1);
    for (size_t i = 0; i < record->count; i++)
        text[i] = (char)record->operands[i];
    return text;
}

static void read_global(struct module *module, const struct bit_record *record)
{
    add_number(&module->values, 0);
    if (record->count < 6)
        return;
    uint64_t linkage = record->operands[5];
    if (linkage == LINKAGE_INTERNAL || linkage == LINKAGE_PRIVATE || linkage == LINKAGE_EXTERN_WEAK)
        return;
    bool declared = (record->code == MODULE_VARIABLE && !record->operands[4]) || /* no initializer */
                    (record->code == MODULE_FUNCTION && record->operands[4]) ||  /* a prototype */
                    linkage == LINKAGE_AVAILABLE_EXTERNALLY;
    add_number(&module->symbols, record->operands[0]);
    add_number(&module->symbols, record->operands[1]);
    add_number(&module->symbols, !declared);
}

static void name_symbols(struct module *module, struct bytes table)
{
    for (size_t i = 0; i < module->symbols.count; i += 3) {
        uint64_t offset = module->symbols.items[i], size = module->symbols.items[i + 1];
        struct strings *list =
            module->symbols.items[i + 2] ? &module->object->defined : &module->object->undefined;
        if (offset < table.size && size <= table.size - offset && size < 1 << 16)
            strings_add(list, text_copy(table.data + offset, size));
    }
}

/* The blob starts with the strings' lengths as a bitstream. Their characters follow, at the offset that the
 * record gives. */
static void find_flag_name(struct module *module, const struct bit_record *record)
{
    static const char *const names[] = {"amdhsa_code_object_version", "amdgpu_code_object_version"};
    uint64_t offset = record->operands[1];
    struct bit_reader lengths = {.bytes = record->blob};
    module->string_count = record->operands[0];
    for (uint64_t id = 0; id < module->string_count && offset < record->blob.size && !lengths.failed; id++) {
        uint64_t length = bits_read_vbr(&lengths, 6);
        if (length > record->blob.size - offset)
            return;
        for (size_t i = 0; i < COUNT_OF(names); i++)
            if (length == strlen(names[i]) && memcmp(record->blob.data + offset, names[i], length) == 0) {
                module->flag_name = names[i];
                module->flag_id = id;
            }
        offset += length;
    }
}

static void read_metadata(struct module *module, const struct bit_record *record)
{
    const uint64_t *operands = record->operands;
    if (record->code == METADATA_STRINGS && record->count == 2) {
        find_flag_name(module, record);
    } else if (record->code == METADATA_VALUE && record->count == 2) {
        add_number(&module->metadata_values,
                   operands[1] < module->values.count ? module->values.items[operands[1]] : 0);
    } else if (record->code == METADATA_NODE && record->count == 3 && module->flag_name &&
               operands[1] == module->flag_id + 1) {
        uint64_t value = operands[2] - 1 - module->string_count;
        if (value < module->metadata_values.count)
            module->object->version_flag =
                format("%s=%u", module->flag_name, (unsigned)module->metadata_values.items[value]);
    }
}

static bool read_record(const struct bit_record *record, void *context)
{
    struct module *module = context;
    uint64_t code = record->code;
    if (record->block == BLOCK_IDENTIFICATION && code == 1) {
        module->object->producer = record_text(record);
    } else if (record->block == BLOCK_MODULE && code == MODULE_TRIPLE) {
        module->object->kind = is_amdgpu_triple(record_text(record)) ? OBJECT_AMDGPU_BITCODE : OBJECT_HOST;
    } else if (record->block == BLOCK_MODULE && (code == MODULE_VARIABLE || code == MODULE_FUNCTION ||
                                                 code == MODULE_ALIAS || code == MODULE_IFUNC)) {
        read_global(module, record);
    } else if (record->block == BLOCK_CONSTANTS && code != CONSTANT_SET_TYPE) {
        /* The lowest bit is the sign. */
        add_number(&module->values, code == CONSTANT_INTEGER && record->count ? record->operands[0] >> 1 : 0);
    } else if (record->block == BLOCK_METADATA) {
        read_metadata(module, record);
    } else if (record->block == BLOCK_STRINGS) {
        name_symbols(module, record->blob);
        return false;
    }
    return module->object->kind != OBJECT_HOST;
}

void bitcode_read(struct object *object)
{
    uint64_t blocks = 1 << BLOCK_MODULE | 1 << BLOCK_CONSTANTS | 1 << BLOCK_IDENTIFICATION |
                      1 << BLOCK_METADATA | 1 << BLOCK_STRINGS;
    struct module module = {.object = object};
    if (!bitstream_visit(object->content, blocks, read_record, &module))
        object->kind = OBJECT_UNKNOWN;
}

struct array_search {
    byte_array_filter *wanted;
    byte_array_visitor *visit;
    void *context;
    bool failed;
};

static bool read_byte_array(const struct bit_record *record, void *context)
{
    struct array_search *search = context;
    size_t size = record->byte_count;
    if (record->block != BLOCK_CONSTANTS || record->code != CONSTANT_BYTES || size < ARRAY_START_SIZE)
        return true;
    char start[ARRAY_START_SIZE];
    struct bit_reader reader = record->byte_array;
    bits_read_bytes(&reader, start, sizeof start);
    if (!search->wanted((struct bytes){start, sizeof start}))
        return true;

    char *array = bytes_map_scratch(size);
    search->failed = !array;
    if (!array)
        return false;
    reader = record->byte_array;
    for (size_t at = 0; at < size; at += BYTES_STEP) {
        bits_read_bytes(&reader, array + at, MIN(size - at, BYTES_STEP));
        bytes_passed((struct bytes){reader.bytes.data, BYTES_STEP});
        bytes_passed((struct bytes){array, BYTES_STEP});
    }
    search->visit((struct bytes){array, size}, search->context);
    bytes_unmap((struct bytes){array, size});
    return true;
}

bool bitcode_visit_byte_arrays(struct bytes module, byte_array_filter *wanted, byte_array_visitor *visit,
                               void *context)
{
    struct array_search search = {wanted, visit, context, false};
    return bitstream_visit(module, 1 << BLOCK_MODULE | 1 << BLOCK_CONSTANTS, read_byte_array, &search) &&
           !search.failed;
}
