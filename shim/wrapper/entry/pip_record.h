/* pip removes only the files that a package's RECORD lists, and ROCm's SDK takes any folder that is left of
 * its devel package for the unpacked one. So the files that hipshim adds there are listed too. */
#ifndef HIPSHIM_PIP_RECORD_H
#define HIPSHIM_PIP_RECORD_H

#include "base/text.h"

/* The folder of pip's devel package that is or holds PATH, or NULL. */
const char *pip_devel_tree(const char *path);

/* Lists FILE, if it is in the devel package. */
void pip_record_add(const char *file);

/* Makes FILES the only files of ours that the devel package at TREE lists. */
void pip_record_set(const char *tree, const struct strings *files);

#endif
