/* What the hipcc and hipconfig that hipshim supplies print by themselves, in the words of hipcc 7. */
#ifndef HIPSHIM_OWN_TOOLS_H
#define HIPSHIM_OWN_TOOLS_H

#include "toolchain/own_hipcc.h"
#include "toolchain/resolve.h"

/* The ROCm for which a hipcc or hipconfig that was not found is to be supplied, or NULL. */
const char *own_tools_root(const struct tool_request *request, const struct strings *env);

/* Prints what comes before clang's output. It exits for a call that needs no clang, which hipconfig's never
 * do. ARGV lacks the tool's name. */
void own_tools_answer(enum tool tool, const struct own_hipcc *hipcc, const char *const *argv,
                      const struct strings *env);

/* Prints the COMMAND that hipcc runs, if HIPCC_VERBOSE asks for it. */
void own_hipcc_show(const struct strings *command, const struct strings *env);

#endif
