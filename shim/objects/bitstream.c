#include "objects/bitstream.h"

#include "base/alloc.h"

enum {
    END_BLOCK,
    ENTER_BLOCK,
    DEFINE_ABBREVIATION,
    PLAIN_RECORD,
    FIRST_ABBREVIATION
};
enum encoding {
    LITERAL,
    FIXED,
    VBR,
    ARRAY,
    CHAR6,
    BLOB
};
enum {
    BLOCK_INFO = 0,
    BLOCK_IDS = 64,
    DEPTH_LIMIT = 8,
    MAGIC_BITS = 32,
    OPERANDS_LIMIT = 256
};

struct operand {
    enum encoding encoding;
    uint64_t value;
};

struct abbreviation {
    struct operand *operands;
    size_t count;
};

struct abbreviations {
    struct abbreviation *items;
    size_t count, capacity;
};

struct walk {
    struct bit_reader reader;
    uint64_t wanted_blocks;
    record_visitor *visit;
    void *context;
    bool stopped;
    struct abbreviations predefined[BLOCK_IDS];
};

static size_t bits_left(const struct bit_reader *reader)
{
    return reader->bytes.size * 8 - reader->position;
}

static void skip_bits(struct bit_reader *reader, uint64_t count)
{
    reader->failed |= count > bits_left(reader);
    reader->position += reader->failed ? bits_left(reader) : count;
}

static uint64_t read_fixed(struct bit_reader *reader, uint64_t width)
{
    uint64_t value = 0;
    reader->failed |= width > 64 || width > bits_left(reader);
    for (unsigned i = 0; i < width && !reader->failed; i++, reader->position++)
        value |=
            (uint64_t)((unsigned char)reader->bytes.data[reader->position / 8] >> reader->position % 8 & 1)
            << i;
    return value;
}

uint64_t bits_read_vbr(struct bit_reader *reader, unsigned width)
{
    uint64_t value = 0, more = UINT64_C(1) << (width - 1), chunk = more;
    for (unsigned shift = 0; chunk & more && shift < 64; shift += width - 1) {
        chunk = read_fixed(reader, width);
        value |= (chunk & (more - 1)) << shift;
    }
    return value;
}

void bits_read_bytes(struct bit_reader *reader, char *into, size_t count)
{
    const unsigned char *from = (const unsigned char *)reader->bytes.data + reader->position / 8;
    unsigned shift = reader->position % 8;
    skip_bits(reader, count * 8);
    for (size_t i = 0; i < count && !reader->failed; i++)
        into[i] = (char)(shift ? from[i] >> shift | from[i + 1] << (8 - shift) : from[i]);
}

static void align(struct bit_reader *reader)
{
    skip_bits(reader, (32 - reader->position % 32) % 32);
}

/* Every item takes at least one bit, so a count above the number of remaining bits means damage. */
static size_t read_count(struct bit_reader *reader, unsigned width)
{
    uint64_t count = bits_read_vbr(reader, width);
    reader->failed |= count > bits_left(reader);
    return reader->failed ? 0 : count;
}

static void add_abbreviation(struct abbreviations *list, struct abbreviation abbreviation)
{
    list->items = alloc_reserve(list->items, &list->capacity, list->count + 1, sizeof *list->items);
    list->items[list->count++] = abbreviation;
}

static struct abbreviation read_abbreviation(struct bit_reader *reader)
{
    struct abbreviation read = {.count = read_count(reader, 5)};
    reader->failed |= read.count > OPERANDS_LIMIT;
    read.count = reader->failed ? 0 : read.count;
    read.operands = alloc(read.count * sizeof *read.operands);
    for (struct operand *operand = read.operands; operand < read.operands + read.count; operand++) {
        bool is_literal = read_fixed(reader, 1);
        operand->encoding = is_literal ? LITERAL : (enum encoding)read_fixed(reader, 3);
        if (is_literal || operand->encoding == FIXED || operand->encoding == VBR)
            operand->value = bits_read_vbr(reader, is_literal ? 8 : 5);
        if (!is_literal && operand->encoding <= VBR && operand->value < (operand->encoding == VBR ? 2U : 1U))
            *operand = (struct operand){LITERAL, 0};
        reader->failed |= operand->encoding > BLOB || (operand->encoding != LITERAL && operand->value > 32);
    }
    return read;
}

static uint64_t read_scalar(struct bit_reader *reader, const struct operand *operand)
{
    static const char char6[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";
    if (operand->encoding == VBR)
        return bits_read_vbr(reader, (unsigned)operand->value);
    if (operand->encoding == CHAR6)
        return (uint64_t)char6[read_fixed(reader, 6)];
    reader->failed |= operand->encoding > VBR;
    return operand->encoding == FIXED ? read_fixed(reader, operand->value) : operand->value;
}

static void keep(struct bit_record *record, uint64_t operand)
{
    if (record->count < RECORD_OPERANDS_KEPT)
        record->operands[record->count++] = operand;
}

static void read_blob(struct bit_reader *reader, struct bit_record *record)
{
    size_t size = read_count(reader, 6);
    align(reader);
    const char *start = reader->bytes.data + reader->position / 8;
    skip_bits(reader, size * 8);
    record->blob = (struct bytes){start, reader->failed ? 0 : size};
    align(reader);
}

static void read_array(struct bit_reader *reader, const struct operand *item, struct bit_record *record)
{
    reader->failed |= item->encoding == LITERAL;
    size_t left = read_count(reader, 6);
    if (item->encoding == FIXED && item->value == 8) {
        record->byte_array = *reader;
        record->byte_count = left;
    }
    for (; left && !reader->failed && (item->encoding != FIXED || record->count < RECORD_OPERANDS_KEPT);
         left--)
        keep(record, read_scalar(reader, item));
    skip_bits(reader, left * item->value);
}

static void read_abbreviated(struct bit_reader *reader, const struct abbreviation *form,
                             struct bit_record *record)
{
    for (size_t i = 0; i < form->count; i++) {
        const struct operand *operand = &form->operands[i];
        if (i == 0) {
            record->code = read_scalar(reader, operand);
        } else if (operand->encoding == BLOB) {
            read_blob(reader, record);
        } else if (operand->encoding == ARRAY && ++i < form->count) {
            read_array(reader, operand + 1, record);
        } else {
            keep(record, read_scalar(reader, operand));
        }
    }
}

static void read_record(struct bit_reader *reader, uint64_t id, const struct abbreviations *known,
                        struct bit_record *record)
{
    record->code = record->count = record->blob.size = record->byte_count = 0;
    if (id == PLAIN_RECORD) {
        record->code = bits_read_vbr(reader, 6);
        for (size_t left = read_count(reader, 6); left && !reader->failed; left--)
            keep(record, bits_read_vbr(reader, 6));
    } else if (id - FIRST_ABBREVIATION < known->count) {
        read_abbreviated(reader, &known->items[id - FIRST_ABBREVIATION], record);
    } else {
        reader->failed = true;
    }
}

static void read_block(struct walk *walk, int depth)
{
    struct bit_reader *reader = &walk->reader;
    uint64_t block = bits_read_vbr(reader, 8), id_width = bits_read_vbr(reader, 4);
    align(reader);
    uint64_t words = read_fixed(reader, 32);
    if (block >= BLOCK_IDS || (block != BLOCK_INFO && !(walk->wanted_blocks >> block & 1))) {
        skip_bits(reader, words * 32);
        return;
    }
    reader->failed |= depth > DEPTH_LIMIT || walk->predefined[block].count > OPERANDS_LIMIT;
    struct abbreviations own = {0}, *defined_for = &own;
    for (size_t i = 0; i < walk->predefined[block].count && !reader->failed; i++)
        add_abbreviation(&own, walk->predefined[block].items[i]);

    struct bit_record record = {.block = (unsigned)block};
    for (uint64_t id;
         !walk->stopped && (id = read_fixed(reader, id_width)) != END_BLOCK && !reader->failed;) {
        if (id == ENTER_BLOCK) {
            read_block(walk, depth + 1);
        } else if (id == DEFINE_ABBREVIATION) {
            add_abbreviation(defined_for, read_abbreviation(reader));
        } else {
            read_record(reader, id, &own, &record);
            if (block != BLOCK_INFO)
                walk->stopped = !reader->failed && !walk->visit(&record, walk->context);
            else if (record.code == 1 && record.count) /* the next abbreviations are for this block */
                defined_for = record.operands[0] < BLOCK_IDS ? &walk->predefined[record.operands[0]] : &own;
        }
    }
    align(reader);
}

bool bitstream_visit(struct bytes stream, uint64_t blocks, record_visitor *visit, void *context)
{
    struct walk walk = {
        .reader = {.bytes = stream}, .wanted_blocks = blocks, .visit = visit, .context = context};
    skip_bits(&walk.reader, MAGIC_BITS);
    /* Padding may follow the last block. */
    while (!walk.stopped && bits_left(&walk.reader) >= 64 && read_fixed(&walk.reader, 2) == ENTER_BLOCK)
        read_block(&walk, 0);
    return !walk.reader.failed;
}
