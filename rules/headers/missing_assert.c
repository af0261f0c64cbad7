#include "inspect/sources/mentions.h"
#include "rules/port/port.h"
#include "store/install.h"
#include "toolchain/hip_release.h"

enum {
    FIRST_HIP_WITHOUT_ASSERT = 701
};

/* A host compiler cannot be asked for HIP's version. */
static bool could_lack_assert(struct command *cmd)
{
    if (command_compiles_hip(cmd) ? hip_release(cmd) < FIRST_HIP_WITHOUT_ASSERT
                                  : !command_compiles_for_hip(cmd))
        return false;
    return command_sources_mention(cmd, "assert");
}

/* `-include assert.h` would be read before the source's own NDEBUG and feature macros. */
static void include_with_runtime(struct command *cmd)
{
    search_first(cmd, installed_header("port/assert"));
}

RULE(missing_assert) = {
    .id = "missing-assert",
    .tools = TOOL_COMPILERS,
    .could_need = could_lack_assert,
    .apply = include_with_runtime,
    .symptoms = SYMPTOMS(UNDECLARED("assert")),
    .reason = "Since HIP 7.1, hip_runtime.h no longer includes assert.h.",
    .cure = "Includes assert.h right after hip_runtime.h, so that it sees the same NDEBUG as before.",
    .risk = "None known.",
    .diagnosis.only_if = "The source includes hip/hip_runtime.h.",
    .diagnosis.otherwise = "Include <cassert> in the source.",
};
