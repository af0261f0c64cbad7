#include "base/message.h"
#include "config/settings.h"
#include "rules/setup/setup.h"
#include "toolchain/enumerator.h"

#define ARCHS "{archs}"

/* docs/setup.md says which projects read each. A site's own come from [assume-gpu] in a config file. */
static const char *const built_in_switches[] = {
    "FORCE_CUDA=1",     "DS_ACCELERATOR=cuda",   "PYTORCH_ROCM_ARCH=" ARCHS,
    "GPU_ARCHS=" ARCHS, "AMREX_AMD_ARCH=" ARCHS, NULL,
};

static const char *filled(const char *value, const char *archs)
{
    const char *at = strstr(value, ARCHS);
    return at ? format("%.*s%s%s", (int)(at - value), value, archs, filled(at + strlen(ARCHS), archs))
              : value;
}

static bool mixes_wavefront_sizes(const struct strings *archs)
{
    unsigned sizes = 0;
    for_each_string (id, *archs) {
        const struct processor *processor = processor_named(text_copy(id, strcspn(id, ":")));
        sizes |= processor ? processor->wave : 0;
    }
    return sizes == (32 | 64);
}

static void set_switches(struct command *cmd)
{
    if (!equal(cmd->name, ASSUME_GPU))
        return;
    struct strings archs = rocm_wanted_archs(rocm_root(&cmd->env), cmd->settings, &cmd->env).ids;
    if (!archs.count)
        fail(EXIT_USAGE, "--assume-gpu needs to know which GPUs; set HIPSHIM_ARCH, for example to gfx942");
    if (mixes_wavefront_sizes(&archs))
        command_warn(cmd, "the archs have wavefronts of both 32 and 64 lanes; AMReX and Kokkos take one "
                          "size, so build those for each in turn");
    /* The first value for a name counts, so the user's comes before a site's, and that before ours. */
    struct strings switches = {0};
    for (size_t i = cmd->settings->gpu_switches.count; i--;)
        strings_add(&switches, cmd->settings->gpu_switches.items[i]);
    strings_append(&switches, built_in_switches);
    for_each_string (entry, switches) {
        const char *name = text_copy(entry, strcspn(entry, "="));
        if (!command_getenv(cmd, name))
            command_setenv(cmd, name, filled(entry + strlen(name) + 1, strings_join(&archs, ";")));
    }
}

RULE(assume_gpu) = {
    .id = "assume-gpu",
    .tools = TOOL_BUILD,
    .apply = set_switches,
    .reason = "Many projects build no kernels where they see no GPU, unless a switch of their own is set.",
    .cure = "Under `--assume-gpu`, sets each such switch that has no value: FORCE_CUDA, PYTORCH_ROCM_ARCH "
            "and the like.",
    .risk = "A program that runs in the same environment, such as DeepSpeed, assumes a GPU too.",
};
