/* Rules in this folder supply what a build system lacks, before any compiler runs. They see a command whose
 * name is the step: ACTIVATION for `hipshim run` and `env`, or else a program that the build has started. */
#ifndef HIPSHIM_RULES_SETUP_H
#define HIPSHIM_RULES_SETUP_H

#include "config/rule.h"
#include "toolchain/rocm.h"

#define ACTIVATION "hipshim"

/* The step that `--assume-gpu` adds. */
#define ASSUME_GPU "--assume-gpu"

/* The processors that it has assumed, separated by commas. */
#define ASSUMED_GPUS "_HIPSHIM_ASSUMED_GPUS"

/* The argument of an ACTIVATION whose result must name nothing in this user's cache. */
#define FOR_OTHER_USERS "--for-other-users"

/* The processors of the target IDS, each once. */
struct strings processors_of(const struct strings *ids);

/* Whether the program CMAKE cannot enable HIP with the ROCm at ROOT, which may be NULL. */
bool cmake_misses_hip(const char *cmake, const char *root);

/* The same for the parent process, if that is a CMake. */
bool calling_cmake_misses_hip(const char *root);

/* Adds DIR, unless NULL, at the end of PATH, where it cannot hide a program that the build would have found.
 */
void append_to_path(struct command *cmd, const char *dir);

/* FOLDER in an overlay for ROCM, which is made if need be. NULL, after a warning, if there is none. */
const char *overlay_folder(const struct command *cmd, const struct rocm *rocm, const char *folder);

#endif
