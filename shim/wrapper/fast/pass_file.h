/* One pass as a single file: the job, the source with all its headers, and what the compiler must be.
 * ccache hashes that file and distcc sends it, each taking it for preprocessed source. */
#ifndef HIPSHIM_FAST_PASS_FILE_H
#define HIPSHIM_FAST_PASS_FILE_H

#include "base/text.h"

struct pass_file {
    const char *toolchain;     /* see pass_toolchain */
    struct strings argv;       /* without the paths of outputs and temporary files */
    struct buffer source;      /* from -frewrite-includes, which keeps macros, lines and columns */
    struct buffer device_code; /* what a host pass embeds */
};

/* A digest of the compiler and of the files that ARGV has it read besides sources. It is the same on machines
 * that were made from one image. */
const char *pass_toolchain(const struct strings *argv);

bool pass_file_write(const char *path, const struct pass_file *file);

/* False if DATA is not such a file. */
bool pass_file_parse(const char *data, size_t size, struct pass_file *into);

#endif
