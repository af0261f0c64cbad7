/* Finds what attach has changed in a ROCm, also where a package manager or a copy has come in between. */
#ifndef HIPSHIM_ATTACH_CHANGES_H
#define HIPSHIM_ATTACH_CHANGES_H

#include "base/text.h"

/* The listed tools of TREE, those with a diversion, and the shims that a copy has made out of links. */
struct strings changed_files(const char *tree);

/* The diverted tools below DIR whose shim has been deleted. dpkg would install them under the other name
 * only.
 */
struct strings lost_tools(const char *dir);

#endif
