#include "base/process.h"
#include "config/wanted_archs.h"
#include "rules/setup/setup.h"
#include "toolchain/query.h"
#include "toolchain/toolchain.h"

static bool finds_no_gpu(const struct command *cmd)
{
    struct strings query = strings_of(ARGS(cmd->real)), env = probe_environment(cmd);
    struct process_result answer = process_run(&query, &env, PROBE_SECONDS);
    return !answer.unknown && (answer.status != 0 || !strstr(buffer_text(&answer.out), "gfx"));
}

static struct strings wanted_processors(const struct command *cmd)
{
    if (!cmd->settings->archs.count)
        return (struct strings){0};
    struct strings ids = wanted_archs(cmd->settings, &cmd->env).ids;
    return processors_of(&ids);
}

/* Only the fields that follow from the arch. Without them, DeepSpeed builds for 32 lanes on any GPU. */
static struct strings assumed_agents(const struct command *cmd)
{
    struct strings lines = {0};
    for_each_string (name, text_split(command_getenv(cmd, ASSUMED_GPUS), ",")) {
        const struct processor *processor = processor_named(name);
        if (!processor)
            continue;
        strings_add(&lines, format("  Name:                    %s", name));
        strings_add(&lines, format("  Wavefront Size:          %u(%#x)", processor->wave, processor->wave));
    }
    return lines;
}

static void answer_with_wanted_archs(struct command *cmd)
{
    if (!matches_any(cmd->name, "amdgpu-arch* offload-arch* rocminfo") || cmd->argc)
        return;
    struct strings lines = equal(cmd->name, "rocminfo") ? assumed_agents(cmd) : wanted_processors(cmd);
    if (!lines.count || !finds_no_gpu(cmd))
        return;
    command_use_tool(cmd, "/usr/bin/printf");
    command_add(cmd, "%%s\\n");
    for_each_string (line, lines)
        command_insert(cmd, cmd->argc, line);
}

RULE(arch_tool) = {
    .id = "arch-tool",
    .tools = TOOL_BUILD,
    .apply = answer_with_wanted_archs,
    .reason = "The build asks amdgpu-arch, offload-arch or rocminfo, which finds no GPU.",
    .cure = "Under `hipshim run` and `env`, prints the processors of HIPSHIM_ARCH in its place. rocminfo "
            "answers only under `--assume-gpu`, with each GPU's name and wavefront size.",
    .needs = "HIPSHIM_ARCH=gfx90a",
    .risk = "A script that asks whether a GPU is present is told that the wanted ones are.",
};
