#include "base/process.h"
#include "config/wanted_archs.h"
#include "rules/setup/setup.h"
#include "toolchain/query.h"
#include "toolchain/toolchain.h"

static bool finds_no_gpu(const struct command *cmd)
{
    struct strings query = strings_of(ARGS(cmd->real)), env = probe_environment(cmd);
    struct process_result answer = process_run(&query, &env, PROBE_SECONDS);
    return !answer.unknown && (answer.status != 0 || !answer.out.size);
}

static void answer_with_wanted_archs(struct command *cmd)
{
    if (!matches_any(cmd->name, "amdgpu-arch* offload-arch*") || cmd->argc || !cmd->settings->archs.count)
        return;
    struct strings processors = {0};
    for_each_string (id, wanted_archs(cmd->settings, &cmd->env).ids) {
        const char *processor = text_copy(id, strcspn(id, ":"));
        if (!strings_has(&processors, processor))
            strings_add(&processors, processor);
    }
    if (!processors.count || !finds_no_gpu(cmd))
        return;
    command_use_tool(cmd, "/usr/bin/printf");
    command_add(cmd, "%%s\\n");
    for_each_string (processor, processors)
        command_insert(cmd, cmd->argc, processor);
}

RULE(arch_tool) = {
    .id = "arch-tool",
    .tools = TOOL_BUILD,
    .apply = answer_with_wanted_archs,
    .reason = "The build asks amdgpu-arch or offload-arch, which finds no GPU.",
    .cure = "Under `hipshim run` and `env`, prints the processors of HIPSHIM_ARCH in its place.",
    .needs = "HIPSHIM_ARCH=gfx90a",
    .risk = "A script that asks whether a GPU is present is told that the wanted ones are.",
};
