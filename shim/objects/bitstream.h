/* LLVM's bitstream container: nested blocks of records. */
#ifndef HIPSHIM_OBJECTS_BITSTREAM_H
#define HIPSHIM_OBJECTS_BITSTREAM_H

#include "objects/bytes.h"

#include <stdint.h>

struct bit_reader {
    struct bytes bytes;
    size_t position;
    bool failed;
};

uint64_t bits_read_vbr(struct bit_reader *reader, unsigned width);

/* Reads COUNT bytes, which need not start at a byte boundary. */
void bits_read_bytes(struct bit_reader *reader, char *into, size_t count);

/* Operands beyond this number are dropped. */
enum {
    RECORD_OPERANDS_KEPT = 128
};

struct bit_record {
    unsigned block;
    uint64_t code;
    uint64_t operands[RECORD_OPERANDS_KEPT];
    size_t count;
    struct bytes blob;

    /* An array of 8-bit items is not truncated: this is a reader at its first item, and the number of
     * items. */
    struct bit_reader byte_array;
    size_t byte_count;
};

/* Returns false to stop. */
typedef bool record_visitor(const struct bit_record *record, void *context);

/* Visits the records of each block whose id has its bit set in BLOCKS, and skips other blocks. False if the
 * stream is damaged. */
bool bitstream_visit(struct bytes stream, uint64_t blocks, record_visitor *visit, void *context);

#endif
