#include "config/rule.h"
#include "inspect/sources/includes.h"
#include "inspect/sources/source_scan.h"
#include "toolchain/toolchain.h"

#include <stdlib.h>

enum {
    FIRST_CLANG_WITH_CXX17 = 16,
    UNSTATED_NEED = 14, /* the rocPRIM of ROCm 5 needs it without saying so */
};

static const char *default_std(const struct toolchain *toolchain)
{
    if (toolchain->default_std || !toolchain->clang_major)
        return toolchain->default_std;
    return toolchain->clang_major < FIRST_CLANG_WITH_CXX17 ? "gnu++14" : "gnu++17";
}

static unsigned long needed_year(const char *config)
{
    const char *stated = text_between(config, "requires at least C++", "\"\n");
    return stated ? strtoul(stated, NULL, 10) : UNSTATED_NEED;
}

static void raise_default_std(struct command *cmd)
{
    /* A C source on the same line would refuse a C++ standard. */
    if (command_has(cmd, OPT_STD) || !command_compiles_hip(cmd) || command_has_input(cmd, LANGUAGE_C))
        return;
    const char *std = default_std(toolchain_of(cmd)), *pluses = std ? strstr(std, "++") : NULL;
    if (!pluses || !command_may_include_libraries(cmd))
        return;
    const char *config = header_text(command_find_header(cmd, "rocprim/config.hpp"));
    unsigned long needed = config ? needed_year(config) : 0;
    if (needed <= strtoul(pluses + 2, NULL, 10) || command_includes(cmd, ROCPRIM_USERS) != REACH_YES)
        return;
    command_because(cmd, "The installed rocPRIM needs C++%lu, and the compiler's default is %s.", needed,
                    std);
    command_add(cmd, "-std=%.*s++%lu", (int)(pluses - std), std, needed);
}

RULE(std_too_old) = {
    .id = "std-too-old",
    .tools = TOOL_HIP_COMPILERS,
    .apply = raise_default_std,
    .symptoms = SYMPTOMS("rocPRIM requires at least C++",
                         "rocprim/*: error: no template named 'enable_if_t' in namespace 'std'"),
    .reason = "The compiler's default C++ standard is too old for the installed rocPRIM.",
    .cure =
        "Adds the -std that rocPRIM needs, where the command has none and the source uses rocPRIM, hipCUB "
        "or Thrust.",
    .risk =
        "The file is compiled under a newer standard than the others. A -std of the user's is never raised.",
    .link = "https://github.com/spack/spack/issues/33455",
};
