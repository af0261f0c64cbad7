#include "base/message.h"
#include "config/settings.h"
#include "rules/setup/setup.h"
#include "toolchain/enumerator.h"

/* shim/cmake/gpu_switches.cmake reads these, from 0 up to the first that is empty. */
#define CMAKE_SWITCH "_HIPSHIM_CMAKE_SWITCH_%zu"

/* docs/setup.md says which projects read each. A site's own come from [assume-gpu] in a config file. */
static const struct gpu_switch built_in_switches[] = {
    {.assignment = "FORCE_CUDA=1"},
    {.assignment = "DS_ACCELERATOR=cuda"},
    {.assignment = "PYTORCH_ROCM_ARCH={archs}"},
    {.assignment = "GPU_ARCHS={archs}"},
    /* Its makefiles give the value to a shell, and its CMake files test it without quotes. */
    {.assignment = "AMREX_AMD_ARCH={archs,}"},
    {.assignment = "BNB_ROCM_ARCH={archs}",
     .is_for_cmake = true,
     .yields_to = "CMAKE_HIP_ARCHITECTURES|AMDGPU_TARGETS"},
    /* Kokkos takes any other arch from the enumerator. For this one it asks the GPU whether it is an APU. */
    {.assignment = "Kokkos_ARCH_AMD_GFX942=ON",
     .is_for_cmake = true,
     .yields_to = "Kokkos_ARCH_(AMD_GFX|VEGA|NAVI).*",
     .only_for = "gfx942"},
};

static const char *name_of(const struct gpu_switch *entry)
{
    return text_copy(entry->assignment, strcspn(entry->assignment, "="));
}

static const char *value_of(const struct gpu_switch *entry, const struct strings *archs)
{
    const char *value =
        text_replaced(strchr(entry->assignment, '=') + 1, "{archs}", strings_join(archs, ";"));
    return text_replaced(value, "{archs,}", strings_join(archs, ","));
}

static bool mixes_wavefront_sizes(const struct strings *processors)
{
    unsigned sizes = 0;
    for_each_string (name, *processors) {
        const struct processor *processor = processor_named(name);
        sizes |= processor ? processor->wave : 0;
    }
    return sizes == (32 | 64);
}

/* An earlier activation may have set it for other archs. */
static void update_variable(struct command *cmd, const char *name, const char *value)
{
    if (!equal(command_getenv(cmd, name) ?: "", value))
        command_setenv(cmd, name, value);
}

static void set_switches(struct command *cmd)
{
    if (!equal(cmd->name, ASSUME_GPU))
        return;
    const struct settings *settings = cmd->settings;
    struct strings archs = rocm_wanted_archs(rocm_root(&cmd->env), settings, &cmd->env).ids;
    if (!archs.count)
        fail(EXIT_USAGE, "--assume-gpu needs to know which GPUs; set HIPSHIM_ARCH, for example to gfx942");
    struct strings processors = processors_of(&archs);
    if (mixes_wavefront_sizes(&processors))
        command_warn(cmd, "the archs have wavefronts of both 32 and 64 lanes; AMReX, DeepSpeed and Kokkos "
                          "take one size, so build those for each in turn");

    /* The first value for a name counts, so the user's comes before a site's, and that before ours. */
    size_t sites = settings->gpu_switch_count, for_cmake = 0;
    for (size_t i = 0; i < sites + COUNT_OF(built_in_switches); i++) {
        const struct gpu_switch *entry =
            i < sites ? &settings->gpu_switches[sites - 1 - i] : &built_in_switches[i - sites];
        if (entry->only_for && !strings_has(&processors, entry->only_for))
            continue;
        const char *name = name_of(entry), *value = value_of(entry, &archs);
        if (entry->is_for_cmake)
            update_variable(
                cmd, format(CMAKE_SWITCH, for_cmake++),
                format("%s%s%s=%s", name, entry->yields_to ? "|" : "", entry->yields_to ?: "", value));
        else if (!command_getenv(cmd, name))
            command_setenv(cmd, name, value);
    }
    update_variable(cmd, format(CMAKE_SWITCH, for_cmake), "");
    update_variable(cmd, ASSUMED_GPUS, strings_join(&processors, ","));
}

RULE(assume_gpu) = {
    .id = "assume-gpu",
    .tools = TOOL_BUILD,
    .apply = set_switches,
    .reason = "Many projects build no kernels where they see no GPU, unless a switch of their own is set.",
    .cure = "Under `--assume-gpu`, sets each such switch that has no value: FORCE_CUDA, PYTORCH_ROCM_ARCH "
            "and the like, and entries of CMake's cache for Kokkos and bitsandbytes.",
    .risk = "A program that runs in the same environment, such as DeepSpeed, assumes a GPU too.",
};
