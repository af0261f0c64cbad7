#include "bit_writer.h"

void put_bits(struct writer *writer, uint64_t value, unsigned width)
{
    for (; width--; value >>= 1, writer->bits++) {
        if (writer->bits % 8 == 0)
            put_number(&writer->out, 0, 1);
        ((unsigned char *)writer->out.data)[writer->bits / 8] |= (value & 1) << writer->bits % 8;
    }
}

static void put_vbr(struct writer *writer, uint64_t value, unsigned width)
{
    do {
        put_bits(writer, value, width - 1);
        value >>= width - 1;
        put_bits(writer, value != 0, 1);
    } while (value);
}

static void put_padding(struct writer *writer)
{
    put_bits(writer, 0, (32 - writer->bits % 32) % 32);
}

void enter(struct writer *writer, unsigned block)
{
    if (!writer->bits)
        put_bits(writer, 0xdec04342, 32);
    put_bits(writer, 1, writer->depth ? ID_WIDTH : 2);
    put_vbr(writer, block, 8);
    put_vbr(writer, ID_WIDTH, 4);
    put_padding(writer);
    put_bits(writer, 0, 32);
    writer->starts[writer->depth++] = writer->out.size;
}

void leave(struct writer *writer)
{
    put_bits(writer, 0, ID_WIDTH);
    put_padding(writer);
    size_t start = writer->starts[--writer->depth];
    memcpy(writer->out.data + start - 4, &(uint32_t){(uint32_t)(writer->out.size - start) / 4}, 4);
}

void put_record(struct writer *writer, unsigned code, const uint64_t *operands, size_t count)
{
    put_bits(writer, 3, ID_WIDTH);
    put_vbr(writer, code, 6);
    put_vbr(writer, count, 6);
    for (size_t i = 0; i < count; i++)
        put_vbr(writer, operands[i], 6);
}

void put_text(struct writer *writer, unsigned code, const char *text)
{
    uint64_t operands[32] = {0};
    for (size_t i = 0; text[i]; i++)
        operands[i] = (unsigned char)text[i];
    put_record(writer, code, operands, strlen(text));
}

/* Defines the block's first abbreviation as the literals, CODE first, and a blob or an array; then uses it.
 */
void put_data(struct writer *writer, struct bytes literals, bool as_blob, struct bytes data)
{
    put_bits(writer, 2, ID_WIDTH);
    put_vbr(writer, literals.size + (as_blob ? 1 : 2), 5);
    for (size_t i = 0; i < literals.size; i++) {
        put_bits(writer, 1, 1);
        put_vbr(writer, (unsigned char)literals.data[i], 8);
    }
    put_bits(writer, (as_blob ? 5 : 3) << 1, 4);
    if (!as_blob) {
        put_bits(writer, 1 << 1, 4);
        put_vbr(writer, 8, 5);
    }
    put_bits(writer, 4, ID_WIDTH);
    put_vbr(writer, data.size, 6);
    if (as_blob)
        put_padding(writer);
    for (size_t i = 0; i < data.size; i++)
        put_bits(writer, (unsigned char)data.data[i], 8);
    if (as_blob)
        put_padding(writer);
}
