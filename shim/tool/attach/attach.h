/* Puts the shim in place of a ROCm's own tools, and takes it out again. */
#ifndef HIPSHIM_ATTACH_H
#define HIPSHIM_ATTACH_H

#include "base/text.h"

/* ROOT comes from attach_root(). Both return the files concerned, and call fail() if they cannot finish. */
struct strings attach(const char *root, const struct strings *env);
struct strings detach(const char *root);

/* Removes the diversions below DIR whose shim has been deleted, and puts in place what dpkg has installed
 * since.
 */
struct strings detach_lost_tools(const char *dir);

struct attachment {
    bool exists;           /* attach has been run on the ROCm, and detach has not */
    bool is_outdated;      /* it was another build of hipshim that did so */
    struct strings undone; /* tools that should lead to the shim and do not */
};

struct attachment attachment_of(const char *root, const struct strings *env);

#endif
