/* Which files of a ROCm attach replaces. */
#ifndef HIPSHIM_ATTACH_PLAN_H
#define HIPSHIM_ATTACH_PLAN_H

#include "base/text.h"

/* The folder that `--root NAMED` means, without links. For NULL it is the root of the ROCm that ENV leads to,
 * or NULL if there is none. */
const char *attach_root(const char *named, const struct strings *env);

/* The folder to attach for the ROCm at ROCM_ROOT, which may be NULL. For pip's that is the whole environment.
 */
const char *attach_root_of(const char *rocm_root);

/* The ROCm trees in ROOT: pip's packages, and ROOT itself unless it only holds those. Where ROOT's links lead
 * into one of its core-VERSION folders, as in AMD's packages from TheRock, that folder stands for ROOT. */
struct strings attach_trees(const char *root);

/* Those, ROOT, and its other core-VERSION folders, which the links may have led to before an upgrade. */
struct strings detach_candidates(const char *root);

/* The folder above TREE if that is a core-VERSION folder, or NULL. */
const char *folder_of_cores(const char *tree);

bool is_pip_tree(const char *tree);

/* Has pip's devel package in ROOT unpack itself, since its tools would otherwise appear after the attach. */
void attach_unpack_trees(const char *root, const struct strings *env);

/* The files that the tool names of TREE lead to, attached already or not. Links to them are left as they are.
 * The list is empty if TREE is no ROCm. */
struct strings attach_plan(const char *tree, const struct strings *env);

/* Whether PATH, which has no links in its folder, is below TREE. */
bool is_in_tree(const char *tree, const char *path);

/* The environment for running TREE's tools so that no shim acts, and nothing is cached or logged. */
struct strings attach_trial_environment(const char *tree, const struct strings *env);

#endif
