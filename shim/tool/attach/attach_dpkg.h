/* Diversions, which make dpkg install a new version of an attached tool beside the shim instead of over it.
 */
#ifndef HIPSHIM_ATTACH_DPKG_H
#define HIPSHIM_ATTACH_DPKG_H

#include "base/text.h"

/* Those of FILES that belong to a package. On a system without dpkg there are none. */
struct strings dpkg_owned(const struct strings *files);

/* The files that have a diversion of attach's, whether or not they exist. */
struct strings dpkg_diverted_files(void);

/* Whether attach's diversion of FILE exists. */
bool dpkg_is_diverted(const char *file);

/* These change only dpkg's records, and no file. They call fail() with dpkg's message. */
void dpkg_divert(const char *file);
void dpkg_undivert(const char *file);

#endif
