/* Writes LLVM's bitstream, for sample modules. */
#ifndef HIPSHIM_TESTS_BIT_WRITER_H
#define HIPSHIM_TESTS_BIT_WRITER_H

#include "samples.h"

#define RECORD(writer, code, ...)                                                                            \
    put_record(writer, code, (const uint64_t[]){__VA_ARGS__}, COUNT_OF(((const uint64_t[]){__VA_ARGS__})))

enum {
    ID_WIDTH = 4
};

struct writer {
    struct buffer out;
    size_t bits, starts[4], depth;
};

void put_bits(struct writer *writer, uint64_t value, unsigned width);
void enter(struct writer *writer, unsigned block);
void leave(struct writer *writer);
void put_record(struct writer *writer, unsigned code, const uint64_t *operands, size_t count);
void put_text(struct writer *writer, unsigned code, const char *text);
void put_data(struct writer *writer, struct bytes literals, bool as_blob, struct bytes data);

#endif
