/* Has the real compiler read one source of a command, in one of its passes. */
#ifndef HIPSHIM_GUARD_READING_H
#define HIPSHIM_GUARD_READING_H

#include "base/process.h"
#include "command/command.h"
#include "inspect/device/ir.h"
#include "inspect/sources/preprocessed.h"

struct compiler_pass {
    const char *option;    /* --cuda-host-only or --cuda-device-only; NULL for a source that is not HIP */
    const char *processor; /* NULL for the compiler's default */
};

/* CMD must have one source. The answer is kept for the rest of the call. */
const struct preprocessed *reading_of(const struct command *cmd, struct compiler_pass pass);

/* The same, but where GCC would stop at a missing header, it reads on as clang does. */
const struct preprocessed *reading_past_missing_headers(const struct command *cmd, struct compiler_pass pass);

/* The files that the sources of CMD include, by its host pass. A missing one has the name that it was given.
 */
struct strings reading_of_dependencies(const struct command *cmd);

/* Compiles the source of CMD without output. With LAYOUTS, clang prints the layout of each class to stdout.
 */
struct process_result reading_by_front_end(const struct command *cmd, struct compiler_pass pass,
                                           bool layouts);

/* All the errors of the front end for CMD, beyond those at which clang would stop. */
const char *reading_of_all_errors(const struct command *cmd);

struct device_code {
    const char *error;                         /* the compiler's first, or NULL if there are modules */
    const struct ir_module *plain, *optimized; /* as the front end has made it, and after -O2 */
};

/* Compiles a device pass to IR, without device libraries. READING is the preprocessor's of that pass. The
 * answer is kept for the rest of the call. */
const struct device_code *reading_of_device_code(const struct command *cmd, struct compiler_pass pass,
                                                 const struct preprocessed *reading);

#endif
