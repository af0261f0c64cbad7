/* Where host objects, libraries and programs keep their offload bundles. */
#ifndef HIPSHIM_OBJECTS_HOST_BUNDLES_H
#define HIPSHIM_OBJECTS_HOST_BUNDLES_H

#include "base/text.h"
#include "objects/bundle.h"

/* FILE is ELF, the bitcode of -flto, or a bundle itself; anything else has none. NULL, or what is wrong. */
const char *host_bundles_visit(struct bytes file, bundle_visitor *visit, void *context);

/* The targets for which FILE holds device code that a link has yet to take, as -fgpu-rdc leaves it.
 * Of an ELF object without such code it reads only the section table. */
struct strings relocatable_targets(struct bytes file);

#endif
