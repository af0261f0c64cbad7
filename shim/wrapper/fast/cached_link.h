/* The job that generates GPU code from bitcode: lld for -fgpu-rdc, and from clang 23 on the linker wrapper of
 * each compile. Its result is cached by its inputs. */
#ifndef HIPSHIM_FAST_CACHED_LINK_H
#define HIPSHIM_FAST_CACHED_LINK_H

#include "wrapper/fast/code_cache.h"

/* Whether ARGV links GPU code and nothing else. */
bool is_device_link(const struct strings *argv);

/* Prints the linker's output, and returns its exit status. */
int cached_link_run(const struct job_run *link);

#endif
