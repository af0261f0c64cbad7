/* Small files of the formats in shim/objects, made in memory. */
#ifndef HIPSHIM_TESTS_SAMPLES_H
#define HIPSHIM_TESTS_SAMPLES_H

#include "base/text.h"
#include "objects/bytes.h"

enum {
    MACH_GFX906 = 0x2f,
    MACH_GFX90A = 0x3f
};

struct bytes bytes_of(struct buffer buffer);
struct bytes text_bytes(const char *text);

/* Little-endian. */
void put_number(struct buffer *buffer, uint64_t number, size_t width);

/* A relocatable object of code object v5 that defines __oclc_ABI_version. */
struct buffer sample_object(unsigned mach, unsigned abi_constant);

/* A plain bundle with CONTENT under each of the space-separated IDS. */
struct buffer sample_bundle(const char *ids, struct bytes content);

/* METHOD is 0 for zlib and 1 for zstd. */
struct buffer sample_compressed(struct bytes plain, unsigned version, unsigned method);

/* Appends a member to an archive, which it starts if need be. */
void put_member(struct buffer *archive, const char *name, struct bytes content);

/* A zip file with one deflated member. */
struct buffer sample_zip(const char *name, struct bytes content);

/* The first SIZE bytes in a block of their own, so that a sanitizer sees a read past them. */
struct bytes exact_copy(struct buffer whole, size_t size);

#endif
