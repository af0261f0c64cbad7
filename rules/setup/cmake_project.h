/* What a CMake command line, and the project that it names, say before CMake has run. */
#ifndef HIPSHIM_CMAKE_PROJECT_H
#define HIPSHIM_CMAKE_PROJECT_H

#include "command/command.h"

/* The index of the last argument that defines NAME, as -DNAME=VALUE or -D NAME:TYPE=VALUE; or cmd->argc. */
size_t cmake_definition(const struct command *cmd, const char *name);

/* The value that the command line gives NAME, else that of the environment's VARIABLE, else NULL. */
const char *cmake_value(const struct command *cmd, const char *name, const char *variable);

/* The lines that contain TEXT in the top CMakeLists.txt, the presets, the toolchain file and the cache. */
struct strings cmake_lines_with(const struct command *cmd, const char *text);

/* Whether the project may enable the HIP language. */
bool cmake_mentions_hip_language(const struct command *cmd);

#endif
