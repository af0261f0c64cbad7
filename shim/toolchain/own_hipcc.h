/* The hipcc that hipshim supplies for a ROCm that has none: which clang it runs, and with what arguments.
 * It follows hipcc 7. The rules see such a call as hipcc's, with clang for its real tool. */
#ifndef HIPSHIM_OWN_HIPCC_H
#define HIPSHIM_OWN_HIPCC_H

#include "base/files.h"
#include "command/command.h"

#define OWN_HIPCC_RULE "own-hipcc"

struct own_hipcc {
    const char *hip_root;  /* the ROCm that it is supplied for */
    const char *rocm_root; /* the same, unless --rocm-path or ROCM_PATH names another that has a clang */
    const char *clang;
};

/* Its clang is NULL if ROOT has none. ARGV lacks the tool's name. */
struct own_hipcc own_hipcc_of(const char *root, const char *const *argv, const struct strings *env);

static inline bool command_is_own_hipcc(const struct command *cmd)
{
    return cmd->tool == TOOL_HIPCC && cmd->real && tool_named(base_name(cmd->real)) == TOOL_CLANG;
}

struct hipcc_translation {
    struct strings arguments; /* all of clang's, without its name */
    struct strings compile_flags,
        link_flags; /* what hipcc adds for each step, whether or not this call has it */
};

struct hipcc_translation own_hipcc_translate(const struct own_hipcc *hipcc, const char *const *argv,
                                             const struct strings *env);

#endif
