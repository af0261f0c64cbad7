/* Reads nvcc's command line, and takes out the options that choose its steps and their files. The others are
 * left to the rules for nvcc's flags; see flags.h. */
#ifndef HIPSHIM_NVCC_DRIVER_OPTIONS_H
#define HIPSHIM_NVCC_DRIVER_OPTIONS_H

#include "base/text.h"

/* Where nvcc stops. Of several, the one that is listed first wins. */
enum nvcc_stage {
    NVCC_DEPENDENCIES,
    NVCC_PREPROCESS,
    NVCC_SYNTAX,
    NVCC_ASSEMBLY,
    NVCC_CODE_OBJECT,
    NVCC_OBJECT,
    NVCC_ARCHIVE,
    NVCC_DEVICE_LINK,
    NVCC_LINK,
};

enum nvcc_report {
    NVCC_NO_REPORT,
    NVCC_HELP,
    NVCC_VERSION,
    NVCC_VIRTUAL_ARCHS,
    NVCC_REAL_ARCHS,
};

/* A text is NULL if its option is not given. */
struct nvcc_options {
    enum nvcc_stage stage;
    enum nvcc_report report;
    struct strings inputs;
    struct strings standard, host_flags; /* -std and -Xcompiler, as typed */
    struct strings link_flags;           /* -l, -L and -Xlinker */
    struct strings flags;                /* the others */
    struct strings macros;               /* -D options that nvcc adds for a CUDA source */
    struct strings run_arguments;
    const char *output, *output_dir;
    const char *suffix;   /* of a code object */
    const char *language; /* cu, c or c++ */
    const char *host_compiler, *archiver, *runtime;
    const char *dependencies; /* -M, -MM, -MD or -MMD */
    const char *dependency_file, *dependency_target;
    int cuda_arch; /* the value of __CUDA_ARCH__ */
    bool is_rdc, debugs_device, optimizes_debug_code;
    bool links_device_code, skips_device_link, is_partial_link, runs;
    bool is_verbose, is_dry_run;
};

/* ARGV lacks the tool's name. A mistake is fatal. */
struct nvcc_options nvcc_read_options(const char *const *argv, const struct strings *env);

/* All but the link flags, in the order in which NVIDIA's nvcc gives them to the host compiler. */
struct strings nvcc_ordered_flags(const struct nvcc_options *options);

/* Prints the message in nvcc's form, which build systems look for, and exits with 1. */
void nvcc_fatal(const char *pattern, ...) __attribute__((format(printf, 1, 2), noreturn));

#endif
