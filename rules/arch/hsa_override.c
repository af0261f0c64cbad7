#include "command/target_id.h"
#include "config/rule.h"
#include "config/wanted_archs.h"
#include "inspect/archs.h"
#include "toolchain/toolchain.h"

#include <stdlib.h>

/* MAJOR.MINOR.STEPPING, in decimal. */
static const struct processor *processor_of(const char *version)
{
    struct strings parts = text_split(version, ". \t\r\n\"'");
    unsigned numbers[3];
    for (size_t i = 0; i < parts.count && i < COUNT_OF(numbers); i++) {
        char *end;
        numbers[i] = (unsigned)strtoul(parts.items[i], &end, 10);
        if (*end || (i > 0 && numbers[i] > 15))
            return NULL;
    }
    return parts.count == 3 ? processor_named(processor_name_of_version(numbers[0], numbers[1], numbers[2]))
                            : NULL;
}

static bool builds_for(const struct command *cmd, const struct processor *gpu)
{
    struct target_id id;
    for_each_string (text, command_archs(cmd))
        if (target_id_parse(text, &id) &&
            (equal(id.processor, gpu->name) || equal(id.processor, gpu->generic)))
            return true;
    return false;
}

static void add_override(struct command *cmd)
{
    if (!command_takes_archs(cmd))
        return;
    /* There may be one for each GPU, with _N after the name. */
    for_each_string (entry, strings_of(cmd->env.items)) {
        const char *version = after_prefix(entry, "HSA_OVERRIDE_GFX_VERSION") ? strchr(entry, '=') : NULL;
        const struct processor *gpu = version ? processor_of(version + 1) : NULL;
        if (!gpu || builds_for(cmd, gpu) || (command_takes_one_arch(cmd) && command_archs(cmd).count))
            continue;
        if (toolchain_rejects_arch(cmd, gpu->name) || toolchain_lacks_library_for(cmd, gpu->name)) {
            command_warn(cmd, "%s asks for %s, which this toolchain cannot build", entry, gpu->name);
            continue;
        }
        command_because(cmd, "With %s the runtime loads code for %s.", entry, gpu->name);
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
    .cure = "Also builds for the arch that HSA_OVERRIDE_GFX_VERSION names.",
    .risk = "One more device pass.",
    .link = "https://github.com/ggml-org/llama.cpp/issues/4762",
};
