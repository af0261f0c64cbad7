/* What a command's hipcc or clang would use, asked of the tool itself and cached. */
#ifndef HIPSHIM_TOOLCHAIN_H
#define HIPSHIM_TOOLCHAIN_H

#include "command/command.h"
#include "toolchain/query.h"

#define HIP_VERSION_HEADER "hip/hip_version.h"

/* A text is NULL, and a number 0, where the tool did not say. */
struct toolchain {
    bool is_nvidia;     /* hipcc runs nvcc */
    bool is_perl_hipcc; /* the hipcc of ROCm 5 and early 6 */
    bool is_broken;     /* it refuses even an empty HIP file, or has no HIP headers */
    bool lacks_hip;     /* clang finds no HIP install, or one without headers */
    bool lacks_cxx_headers;
    bool has_own_lld;      /* it is of clang's release */
    bool links_by_wrapper; /* clang-linker-wrapper links the device code, and runs ld.lld for that */
    bool lacks_default_abi_library;
    const char *clang; /* the driver, by the path that hipcc calls it */
    const char *cc1;   /* the file behind it */
    const char *clang_version;
    unsigned clang_major;
    const char *root;        /* ROCm's, as the tool sees it */
    const char *hip_version; /* 6.4.43484 */
    const char *hip_include; /* the folder in which clang expects hip/ */
    const char *resource_dir;
    const char *device_libs; /* the folder of ocml.bc */
    const char *lld;         /* the linker of device code */
    const char *gcc_dir;     /* /usr/lib/gcc/x86_64-linux-gnu/12 */
    const char *default_std; /* the -std that hipcc adds: c++11 */
    const char *errors;      /* the driver's complaints about an empty HIP file, on one line */
};

/* It follows the variables and the location options that the command has now. */
const struct toolchain *toolchain_of(struct command *cmd);

/* What it would be if the command had ENV for its environment. */
const struct toolchain *toolchain_under(const struct command *cmd, const struct strings *env);

/* Whether the command needs a HIP toolchain: it is hipcc's, or clang compiles or links HIP. */
bool command_needs_toolchain(const struct command *cmd);

struct answer {
    bool known; /* the program ran to its end */
    bool succeeded;
    const char *out, *err; /* -### and -v print to stderr, and so may the loader or a wrapper */
};

/* Runs PROGRAM, the real tool or its clang, on the NULL-ended ARGS and the command's location options.
 * The answer is cached until the toolchain changes, so ARGS name no file whose content can change. */
struct answer toolchain_ask(struct command *cmd, const char *program, const char *const *args);

#define ARGS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The code object version that the command will emit, such as 5; 0 if it cannot be known. */
unsigned toolchain_code_object_version(struct command *cmd);

/* True only if clang was asked and said no. */
bool toolchain_rejects_arch(struct command *cmd, const char *id);

/* Whether the device libraries were found and have nothing for this processor. */
bool toolchain_lacks_library_for(struct command *cmd, const char *processor);

#endif
