/* Where host objects, libraries and programs keep their offload bundles. */
#ifndef HIPSHIM_OBJECTS_HOST_BUNDLES_H
#define HIPSHIM_OBJECTS_HOST_BUNDLES_H

#include "base/text.h"
#include "objects/bundle.h"

/* FILE may be an ELF file, bitcode from -flto, or a bundle. Any other file has no bundles. Returns NULL, or
 * an error message. */
const char *host_bundles_visit(struct bytes file, bundle_visitor *visit, void *context);

/* The targets for which FILE holds device code that a link has yet to take, as -fgpu-rdc leaves it.
 * Of an ELF object without such code it reads only the section table. */
struct strings relocatable_targets(struct bytes file);

#endif
