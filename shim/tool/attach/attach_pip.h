/* Keeps an attach in step with pip, which upgrades and removes ROCm's packages without knowing of it. */
#ifndef HIPSHIM_ATTACH_PIP_H
#define HIPSHIM_ATTACH_PIP_H

#include "base/text.h"

/* Makes the RECORD of the devel package that holds PATH list just the files of ours that are there now. It
 * does nothing for any other PATH. */
void update_pip_record(const char *path);

/* Whether TREE is one of pip's, and pip has removed or overwritten each shim among FILES. */
bool pip_has_replaced(const char *tree, const struct strings *files);

/* Removes the real tools of the release that pip has replaced. Call it only if pip_has_replaced(). */
void remove_old_pip_tools(const char *tree);

/* Removes DIR if there is no file anywhere below it. */
void remove_if_only_folders(const char *dir);

#endif
