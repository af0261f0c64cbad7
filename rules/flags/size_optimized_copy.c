#include "config/rule.h"
#include "toolchain/toolchain.h"

#define EXPAND_ALL "-amdgpu-mem-intrinsic-expand-size=0"

enum {
    FIRST_CLANG_WITHOUT_THE_OPTION = 17
};

static bool could_call_memcpy(struct command *cmd)
{
    if (!command_takes_archs(cmd) || !command_emits_device_code(cmd) ||
        !command_has_matching(cmd, OPT_OPTIMIZE, "-Os -Oz"))
        return false;
    unsigned major = toolchain_of(cmd)->clang_major;
    return major && major < FIRST_CLANG_WITHOUT_THE_OPTION;
}

static void expand_copies(struct command *cmd)
{
    command_add(cmd, "-mllvm");
    command_add(cmd, EXPAND_ALL);
}

RULE(size_optimized_copy) = {
    .id = "size-optimized-copy",
    .tools = TOOL_HIP_COMPILERS,
    .could_need = could_call_memcpy,
    .apply = expand_copies,
    .symptoms = SYMPTOMS("cannot lower memory intrinsic in address space"),
    .reason =
        "At -Os and -Oz, clang 15 would call memcpy for a short copy, as in assert, and a GPU has none.",
    .cure = "Adds -mllvm " EXPAND_ALL ", which makes a loop of each copy in device code.",
    .risk = "That file's kernels can be slower.",
    .diagnosis.only_if = "The command has -Os or -Oz, and clang is older than 17.",
    .diagnosis.otherwise = "Compile the device code with -O2, or use a newer ROCm.",
    .diagnosis.explains = "compiler-crash",
};
