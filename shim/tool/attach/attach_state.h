/* The state folder of an attached ROCm. With it the ROCm needs nothing of the install that attached it, so it
 * works for every user, in a copy of the tree, and after hipshim has been removed.
 *
 *     bin/hipshim, share/hipshim/   copied from the install, as are the programs in lib/hipshim/
 *     tools                         a line for each attached file, relative to the tree
 *     installed-from                the path of the hipshim that attached it, for that install's own scripts
 *     made-bin                      exists if the tree had no bin folder before
 */
#ifndef HIPSHIM_ATTACH_STATE_H
#define HIPSHIM_ATTACH_STATE_H

#include "base/text.h"

/* The wrapper's bytes, stamped as the copy for PATH. */
struct buffer stamped_wrapper(const char *path, bool is_supplied);

bool attach_state_exists(const char *tree);

/* The files that attach has changed, or was about to change when it was stopped. */
struct strings attach_state_files(const char *tree);

/* The tree whose state folder serves TREE: itself, or /opt/rocm if that lists tools of this core-VERSION. */
const char *attach_state_holder(const char *tree);

/* Whether the tree was attached by a hipshim with the same bytes as this one. */
bool attach_state_is_current(const char *tree);

/* These call fail() if they cannot. */
void attach_state_write(const char *tree, const struct strings *files);
void attach_state_note_new_bin(const char *tree);
void attach_state_remove(const char *tree);

#endif
