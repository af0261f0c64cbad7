/* What --offload-compress wraps around an offload bundle: header versions 1 to 3, zlib and zstd. */
#ifndef HIPSHIM_OBJECTS_COMPRESSED_BUNDLE_H
#define HIPSHIM_OBJECTS_COMPRESSED_BUNDLE_H

#include "objects/bytes.h"

#define COMPRESSED_BUNDLE_MAGIC "CCOB"

/* Expands the bundle at the start of *REST into *PLAIN, which is for bytes_unmap(), and moves *REST past it.
 * Returns NULL, or why it cannot. */
const char *compressed_bundle_expand(struct bytes *rest, struct bytes *plain);

#endif
