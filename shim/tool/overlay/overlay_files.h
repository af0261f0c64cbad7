/* Tells hipshim's own files in an overlay from those that a build has put there, which are never deleted. */
#ifndef HIPSHIM_OVERLAY_FILES_H
#define HIPSHIM_OVERLAY_FILES_H

#include "base/text.h"

/* Paths relative to the overlay's top. Folders are in neither list. */
struct overlay_files {
    struct strings own, foreign;
};

/* It also knows the overlays of earlier releases. */
struct overlay_files overlay_files_in(const char *top);

/* Removes hipshim's own files, and the folders that are then empty. False if TOP still exists. */
bool overlay_remove_own_files(const char *top);

/* Removes the overlay only if it holds no foreign file. False if it is still there. */
bool overlay_remove_if_pristine(const char *top);

/* Removes the replaced overlay OLD. Its foreign files move to the same place in TOP or, if that is taken, to
 * a folder beside TOP, which a warning names. */
void overlay_retire(const char *old, const char *top);

#endif
