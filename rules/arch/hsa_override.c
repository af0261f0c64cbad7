#include "command/target_id.h"
#include "config/registry.h"
#include "inspect/archs.h"
#include "inspect/hipcc_archs.h"
#include "inspect/links/rdc_objects.h"
#include "inspect/processors.h"
#include "inspect/sources/macro_tests.h"
#include "rules/arch/relatives.h"
#include "toolchain/enumerator.h"
#include "toolchain/toolchain.h"

static bool builds_for(const struct command *cmd, const struct processor *gpu)
{
    struct target_id id;
    for_each_string (text, command_archs(cmd))
        if (target_id_parse(text, &id) &&
            (equal(id.processor, gpu->name) || equal(id.processor, gpu->generic)))
            return true;
    return false;
}

/* The build has left the arch to the machine, so its source was not written for any one. */
static bool builds_for_gpus_present(struct command *cmd)
{
    for (const struct change *change = cmd->changes; change; change = change->next)
        if (equal(plain_rule_id(change->rule), "arch-fill") && change->action == ACTION_ADD)
            return equal(command_wanted_archs(cmd).source, GPU_SOURCE);
    return (cmd->found_archs || !command_archs(cmd).count) && !command_has(cmd, OPT_NO_OFFLOAD_ARCH);
}

/* A target list is the user's last word, and since ROCm 6 the enumerator knows of the override. The archs may
 * be on the command line by now, put there by hipcc or CMake. */
static bool follows_enumerator(struct command *cmd)
{
    struct wanted_archs wanted = command_wanted_archs(cmd);
    if (equal(wanted.source, GPU_SOURCE) || equal(wanted.source, ENUMERATOR_SOURCE))
        command_learn_hipccs_archs(cmd);
    struct strings archs = command_archs(cmd);
    return wanted.is_unknown ||
           (equal(wanted.source, ENUMERATOR_SOURCE) && (cmd->found_archs || same_archs(&archs, &wanted.ids)));
}

/* Why a build for GPU could fail or be wrong; NULL if it is as good as one that the command asks for. */
static const char *obstacle_to(struct command *cmd, const char *gpu)
{
    if (toolchain_rejects_arch(cmd, gpu) || toolchain_lacks_library_for(cmd, gpu))
        return "this toolchain cannot build";
    bool has_relative = builds_for_gpus_present(cmd);
    for_each_string (processor, command_processors(cmd)) {
        if (!has_same_instructions(processor, gpu))
            continue;
        enum reach reach = command_singles_out(cmd, processor, gpu);
        if (reach != REACH_NO)
            return format("is not added, because the source %s code under %s alone",
                          reach == REACH_YES ? "has" : "cannot be read in full and may have",
                          processor_macro(processor));
        has_relative = true;
    }
    if (!has_relative)
        return "is not added, because the command builds for no GPU of its family";
    for (const struct rdc_object *object = command_links_device_code(cmd) ? rdc_objects(cmd) : NULL; object;
         object = object->next)
        if (!rdc_object_serves(cmd, object, gpu))
            return "is not added, because an object of the link has no code for it";
    return NULL;
}

static void add_override(struct command *cmd)
{
    if (!command_takes_archs(cmd))
        return;
    /* There may be one for each GPU, with _N after the name. */
    for_each_string (entry, strings_of(cmd->env.items)) {
        const char *version = after_prefix(entry, OVERRIDE_VARIABLE) ? strchr(entry, '=') : NULL;
        const struct processor *gpu = version ? processor_of_override(version + 1) : NULL;
        if (!gpu || builds_for(cmd, gpu) || follows_enumerator(cmd) ||
            (command_takes_one_arch(cmd) && command_archs(cmd).count))
            continue;
        const char *obstacle = obstacle_to(cmd, gpu->name);
        struct strings given = command_archs(cmd);
        command_because(cmd, "With %s the runtime loads code for %s.", entry, gpu->name);
        if (!obstacle && !command_excludes_arch(cmd, gpu->name) &&
            !inherit_arch_options(cmd, &given, gpu->name))
            obstacle = "is not added, because it is not clear which -Xarch_ options it needs";
        if (obstacle) {
            command_warn(cmd, "%s asks for %s, which %s", entry, gpu->name, obstacle);
            continue;
        }
        command_add_arch(cmd, gpu->name);
        if (command_archs(cmd).count && !gpus_present().count)
            command_drop_placeholders(cmd);
    }
}

RULE(hsa_override) = {
    .id = "hsa-override",
    .tools = TOOL_HIP_COMPILERS,
    .apply = add_override,
    .symptoms = SYMPTOMS("hipErrorNoBinaryForGpu", "no kernel image is available for execution on the device",
                         "HIP error: invalid device function"),
    .reason = "HSA_OVERRIDE_GFX_VERSION makes the runtime load code for another arch than the GPU's own.",
    .cure = "Also builds for the arch that HSA_OVERRIDE_GFX_VERSION names, if the command builds for one "
            "with the same instructions, or names none. The new arch gets that one's -Xarch_ options. "
            "Otherwise it warns, as it does if the source has code for the given arch alone or cannot be "
            "read in full. It leaves the archs of a target list alone.",
    .risk = "One more device pass.",
    .link = "https://github.com/ggml-org/llama.cpp/issues/4762",
    .diagnosis.only_if =
        "HSA_OVERRIDE_GFX_VERSION is set, and names an arch with the same instructions as one "
        "of the build's.",
};
