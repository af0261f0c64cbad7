/* Turns nvcc's flags into clang's and the host compiler's, with the rules that do so for hipcc. That is
 * nvcc's own work and no cure, so it is not logged and no setting turns it off. */
#ifndef HIPSHIM_NVCC_FLAGS_H
#define HIPSHIM_NVCC_FLAGS_H

#include "command/command.h"

struct foreign_option {
    size_t words;   /* with its value */
    enum option id; /* OPT_OTHER for one that the table of nvcc's flags has */
    const char *value;
};

/* The option that WORDS start with. */
struct foreign_option nvcc_foreign_option(const char *const *words);

/* What the flags are for. */
enum flag_use {
    FOR_CUDA_SOURCE,
    FOR_CXX_SOURCE,
    FOR_C_SOURCE,
    FOR_DEVICE_LINK,
    FOR_HOST_LINK,
};

/* BASE is any command of clang's, whose settings and environment are used. TOP is the toolkit. */
struct command *nvcc_translate(const struct command *base, const struct strings *flags, const char *top);

/* The part of what nvcc_translate gave that a step takes. */
struct strings nvcc_flags_for(const struct command *translated, enum flag_use use);

/* Applies a built-in rule to CMD, even if it is disabled. */
void apply_built_in_rule(struct command *cmd, const char *id);

#endif
