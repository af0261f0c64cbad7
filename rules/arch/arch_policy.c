#include "engine/engine.h"
#include "inspect/archs.h"
#include "inspect/probes.h"
#include "rules/arch/lanes.h"
#include "rules/arch/relatives.h"
#include "toolchain/enumerator.h"
#include "toolchain/toolchain.h"

static const char *only_if_wanted(struct command *cmd, const char *id, void *wanted)
{
    (void)cmd;
    return strings_has(wanted, id) ? id : NULL;
}

/* The command's own arch stays if it is wanted at all. */
static struct strings one_of(const struct command *cmd, const struct strings *wanted)
{
    struct strings one = {0};
    for_each_string (id, command_archs(cmd))
        if (!one.count && strings_has(wanted, id))
            strings_add(&one, id);
    if (!one.count)
        strings_add(&one, wanted->items[0]);
    return one;
}

/* What WANTED comes to once the later rules have added to it and repaired it. */
static struct strings settled(struct command *cmd, const struct strings *wanted)
{
    struct strings argv = strings_of(ARGS("-c", "trial.hip"));
    for_each_string (id, *wanted)
        strings_add(&argv, format("--offload-arch=%s", id));
    struct strings env = probe_environment(cmd);
    struct command *trial = command_read(cmd->tool, cmd->name, cmd->real, argv.items, &env, cmd->settings);
    trial->toolchain = cmd->toolchain;
    trial->unknowns = cmd->unknowns;
    engine_run_phases(trial, command_takes_one_arch(cmd) ? PHASE_ARCH_REPAIR : PHASE_ARCH_EXTRA,
                      PHASE_ARCH_CLASH);
    return command_archs(trial);
}

static bool follows_policy(struct command *cmd, const struct strings *wanted)
{
    struct strings archs = command_archs(cmd);
    size_t present = 0;
    for_each_string (id, settled(cmd, wanted)) {
        if (strings_has(&archs, id))
            present++;
        else if (!command_excludes_arch(cmd, id) && !command_takes_one_arch(cmd))
            return false;
    }
    return cmd->settings->policy == POLICY_ADD ||
           (present == archs.count && !(present > 1 && command_takes_one_arch(cmd)));
}

static void replace_archs(struct command *cmd, struct strings *wanted)
{
    struct strings given = command_option_archs(cmd);
    for_each_string (id, *wanted)
        if (!strings_has(&given, id) && !command_excludes_arch(cmd, id))
            command_add(cmd, "--offload-arch=%s", id);
    command_edit_archs(cmd, only_if_wanted, wanted);
}

static void pass_on_options(struct command *cmd, const struct strings *given)
{
    struct strings archs = command_archs(cmd);
    for_each_string (id, archs)
        if (!strings_has(given, id) && !inherit_arch_options(cmd, given, id) &&
            !command_is_configure_probe(cmd))
            command_warn(cmd,
                         "%s gets none of the -Xarch_ options of the build's own archs; give it those that "
                         "it needs with -Xarch_%s",
                         id, id);
    /* clang would report those of a removed arch as unused. */
    for_each_option (i, cmd, OPT_XARCH)
        if (i + 1 < cmd->count && strings_has(given, command_value(cmd, i)) &&
            !strings_has(&archs, command_value(cmd, i)))
            i = command_drop_option(cmd, i + 1) - 1;
}

static void apply_policy(struct command *cmd)
{
    enum policy policy = cmd->settings->policy;
    if (policy == POLICY_FILL || !command_takes_archs(cmd) ||
        !(policy == POLICY_ADD ? command_archs(cmd) : command_option_archs(cmd)).count)
        return;
    struct wanted_archs wanted = command_wanted_archs(cmd);
    if (!wanted.ids.count || follows_policy(cmd, &wanted.ids))
        return;
    command_because(cmd, "The arch policy is `%s`, with the archs from %s.", policy_names[policy],
                    wanted.source);
    if (command_takes_one_arch(cmd))
        wanted.ids = one_of(cmd, &wanted.ids);
    struct strings given = command_archs(cmd);
    if (policy == POLICY_ADD)
        for_each_string (id, wanted.ids)
            command_add_arch(cmd, id);
    else
        replace_archs(cmd, &wanted.ids);
    pass_on_options(cmd, &given);
    warn_of_other_lanes(cmd, &given);
}

RULE(arch_policy) = {
    .id = "arch-policy",
    .tools = TOOL_HIP_COMPILERS,
    .apply = apply_policy,
    .symptoms =
        SYMPTOMS("hipErrorNoBinaryForGpu", "no kernel image is available for execution on the device",
                 "HIP error: invalid device function",
                 "{hipErrorInvalidDeviceFunction,hipErrorInvalidImage,device kernel image is invalid}",
                 "{: invalid device function,No compatible code objects found for}"),
    .reason = "The build's own arch list lacks your GPU, or has more than you need.",
    .cure =
        "Adds your archs to the build's, or puts them in their place, as HIPSHIM_ARCH_POLICY says. "
        "A new arch gets the -Xarch_ options of the build's archs with the same instructions, if they agree.",
    .needs = "HIPSHIM_ARCH=YOUR_GPU HIPSHIM_ARCH_POLICY=add",
    .risk = "A source may not compile, or not be right, for an arch that its authors left out. It warns of "
            "an arch with another wavefront size than the build's own, and of one that gets none of its "
            "-Xarch_ options.",
    .diagnosis.only_if = "The code that lacks your GPU is built by this build. `hipshim verify FILE` lists a "
                         "file's archs. If those have another wavefront size than your GPU (64 lanes up to "
                         "gfx9, 32 from gfx10 on), configure the project for your GPU instead: code that has "
                         "fixed its number of lanes builds, and gives wrong results.",
    .diagnosis.otherwise = "Install a wheel or library that was built for your GPU.",
};
