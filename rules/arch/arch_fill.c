#include "base/files.h"
#include "base/message.h"
#include "command/openmp.h"
#include "command/target_id.h"
#include "config/rule.h"
#include "inspect/archs.h"
#include "inspect/hipcc_archs.h"
#include "inspect/links/offload_driver.h"
#include "inspect/links/rdc_objects.h"
#include "inspect/sanitizer.h"
#include "rules/arch/lanes.h"
#include "toolchain/enumerator.h"
#include "toolchain/toolchain.h"

enum {
    FIRST_CLANG_WITH_NATIVE = 16
};

static const char *note_native(struct command *cmd, const char *id, void *found)
{
    (void)cmd;
    *(bool *)found |= strcasecmp(id, "native") == 0;
    return id;
}

/* `native` asks for the GPUs present, whatever is configured. */
static struct wanted_archs archs_for_native(struct command *cmd)
{
    struct strings gpus = gpus_present();
    /* For OpenMP it may just as well mean NVIDIA's. */
    if (!gpus.count && command_offloads_openmp(cmd) && path_exists("/sys/module/nvidia"))
        return (struct wanted_archs){0};
    if (!gpus.count)
        return command_wanted_archs(cmd);
    unsigned major = toolchain_of(cmd)->clang_major;
    return major && major < FIRST_CLANG_WITH_NATIVE ? (struct wanted_archs){.ids = gpus, .source = GPU_SOURCE}
                                                    : (struct wanted_archs){0};
}

static bool can_build(struct command *cmd, const char *processor)
{
    return !toolchain_rejects_arch(cmd, processor) && !toolchain_lacks_library_for(cmd, processor);
}

/* An id of a form that hipshim does not know is a mistake only if the compiler does not know it either. */
static void check_settings(struct command *cmd)
{
    struct target_id id;
    for_each_string (text, cmd->settings->archs)
        if (!target_id_parse(text, &id) && !target_is_placeholder(text) && toolchain_rejects_arch(cmd, text))
            fail(EXIT_USAGE, "%s: '%s' is not a target id; did you mean '%s'?", cmd->settings->archs_place,
                 text, target_id_nearest(text));
}

/* A variable that was set for another tool must not stop a compile that never reads it. */
static struct strings buildable(struct command *cmd, const struct wanted_archs *wanted)
{
    if (equal(wanted->source, cmd->settings->archs_place) || equal(wanted->source, GPU_SOURCE))
        return wanted->ids;
    struct strings ids = {0};
    struct target_id id;
    for_each_string (text, wanted->ids) {
        bool is_well_formed = target_id_parse(text, &id);
        const struct processor *known = is_well_formed ? processor_named(id.processor) : NULL;
        if ((is_well_formed ? can_build(cmd, id.processor) : !toolchain_rejects_arch(cmd, text)) ||
            (known && known->successor && can_build(cmd, known->successor)))
            strings_add(&ids, text);
        else
            command_warn(cmd, "%s in %s is ignored, because this toolchain cannot build it", text,
                         wanted->source);
    }
    return ids;
}

static bool hipcc_does_it(struct command *cmd, const struct wanted_archs *wanted)
{
    /* hipcc loses the archs of a source on stdin, and there is room for only one. */
    if (!equal(wanted->source, cmd->settings->archs_place) && command_learn_hipccs_archs(cmd))
        return !(command_names_input(cmd, "-") && command_archs(cmd).count > 1);
    bool variable_stands = equal(wanted->source, HIPCC_ARCH_VARIABLE) || cmd->settings->policy == POLICY_ADD;
    return variable_stands && command_arch_variable(cmd) && command_archs(cmd).count &&
           !(command_takes_one_arch(cmd) && command_archs(cmd).count > 1);
}

static void fill_arch(struct command *cmd)
{
    bool names_archs = command_find_arch_option(cmd, 0) < cmd->count;
    if (!command_takes_archs(cmd) && !(names_archs && command_checks_archs(cmd)))
        return;
    if (!names_archs && command_takes_archs_from_objects(cmd))
        return;
    bool says_native = false;
    command_edit_archs(cmd, note_native, &says_native);
    struct strings archs = command_option_archs(cmd);
    if (archs.count && !says_native) {
        command_because(cmd, "gfx000 and an empty arch name no GPU.");
        command_drop_placeholders(cmd);
        return;
    }
    struct wanted_archs wanted = says_native ? archs_for_native(cmd) : command_wanted_archs(cmd);
    if (!says_native && hipcc_does_it(cmd, &wanted))
        return;
    for_each_string (warning, wanted.warnings)
        command_warn(cmd, "%s", warning);
    if (command_sanitizes_addresses(cmd) && wanted.listed.count)
        wanted.ids = target_ids_keeping_xnack(&wanted.listed);
    check_settings(cmd);
    wanted.ids = buildable(cmd, &wanted);
    if (!wanted.ids.count)
        return;

    command_because(cmd, "The command names no GPU to build for; these come from %s.", wanted.source);
    struct strings given = command_archs(cmd);
    bool takes_one = command_takes_one_arch(cmd);
    for_each_string (id, wanted.ids)
        if (!(takes_one && archs.count) && !target_id_is_taken(&archs, id) &&
            !command_excludes_arch(cmd, id)) {
            command_add(cmd, "--offload-arch=%s", id);
            strings_add(&archs, id);
        }
    command_drop_placeholders(cmd);
    if (cmd->settings->policy == POLICY_REPLACE && !says_native)
        warn_of_other_lanes(cmd, &given);
}

RULE(arch_fill) = {
    .id = "arch-fill",
    .tools = TOOL_HIP_COMPILERS,
    .apply = fill_arch,
    .symptoms = SYMPTOMS("gpu architecture: gfx000", "invalid target ID ''",
                         "cannot determine * architecture", "invalid target ID 'native'",
                         "invalid target ID 'gfx000'",
                         "No valid AMD GPU target was either specified or found",
                         "failed to deduce triple for target architecture 'native'",
                         "Failed to find a default HIP architecture",
                         "{amdgpu-arch,offload-arch}*: {Failed to,No AMD GPU detected}",
                         "Cannot determine AMDGPU architecture", "unsupported HIP gpu architecture: native"),
    .reason = "Without an arch and a GPU, hipcc builds for gfx803 or gfx906, and `native` fails.",
    .cure = "Adds the archs from HIPSHIM_ARCH, rocm_agent_enumerator, the GPUs present or the build's own "
            "variables. Without HIPSHIM_ARCH, a hipcc that finds archs by itself is left alone.",
    .needs = "HIPSHIM_ARCH=YOUR_GPU",
    .risk = "The product runs only on the archs that it was given. What is no arch, or none that the "
            "toolchain can build, is ignored with a warning if it comes from another tool's variable.",
};
