/* What --offload-compress wraps around an offload bundle: header versions 1 to 3, zlib and zstd. */
#ifndef HIPSHIM_OBJECTS_COMPRESSED_BUNDLE_H
#define HIPSHIM_OBJECTS_COMPRESSED_BUNDLE_H

#include "objects/bytes.h"

#define COMPRESSED_BUNDLE_MAGIC "CCOB"

/* Expands the bundle at the start of *REST into *PLAIN, and advances *REST past it. Free *PLAIN with
 * bytes_unmap(). Returns NULL, or an error message. */
const char *compressed_bundle_expand(struct bytes *rest, struct bytes *plain);

#endif
