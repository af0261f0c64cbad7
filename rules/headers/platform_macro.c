#include "config/rule.h"
#include "inspect/sources/includes.h"
#include "inspect/sources/macros.h"
#include "inspect/sources/source_scan.h"

#define PLATFORM(name) "__HIP_PLATFORM_" #name "__"
#define COMPLAINT "Must define exactly one of " PLATFORM(AMD)

/* nvcc runs the host compiler with the last two. */
static bool line_settles_platform(const struct command *cmd)
{
    static const char *const names[] = {PLATFORM(AMD), PLATFORM(NVIDIA), "__NVCC__", "__CUDACC__"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (command_macro(cmd, names[i], PASS_HOST).named)
            return true;
    return false;
}

static bool sources_define(struct command *cmd, const char *macros)
{
    struct source_search search = {.macros = macros, .skips_hip_sources = true};
    return command_search_sources(cmd, &search) == REACH_YES;
}

/* The macro also switches on a project's own HIP code, so an #include that may be skipped is not enough. */
static bool sources_need_platform(struct command *cmd, bool line_means_hip)
{
    struct source_search search = {
        .text = COMPLAINT, .reads_hip = true, .skips_hip_sources = true, .only_certain = !line_means_hip};
    return command_search_sources(cmd, &search) == REACH_YES;
}

/* HIP 6 stopped taking the names HCC and NVCC. */
static bool takes_old_names(const char *common_header)
{
    const char *text = header_text(common_header);
    return !text || strstr(text, PLATFORM(HCC));
}

static void define_platform(struct command *cmd)
{
    if (!(command_has_input(cmd, LANGUAGE_C) || command_has_input(cmd, LANGUAGE_CXX)) ||
        line_settles_platform(cmd) || !command_may_include_hip(cmd))
        return;
    const char *common = command_find_header(cmd, "hip/hip_common.h");
    bool says_hcc = command_defines(cmd, PLATFORM(HCC)), says_nvcc = command_defines(cmd, PLATFORM(NVCC));
    bool has_old_name = says_hcc || says_nvcc;
    if (!common || (says_hcc && says_nvcc) ||
        (has_old_name ? takes_old_names(common) : equal(command_getenv(cmd, "HIP_PLATFORM"), "nvidia")))
        return;
    if (!sources_need_platform(cmd, has_old_name) ||
        sources_define(cmd, PLATFORM(AMD) " " PLATFORM(NVIDIA) " " PLATFORM(NVCC)) ||
        (takes_old_names(common) && sources_define(cmd, PLATFORM(HCC))))
        return;
    command_add(cmd, "-D%s", says_nvcc ? PLATFORM(NVIDIA) : PLATFORM(AMD));
}

RULE(platform_macro) = {
    .id = "platform-macro",
    .tools = TOOL_COMPILERS,
    .apply = define_platform,
    .symptoms = SYMPTOMS(COMPLAINT),
    .reason = "A C or C++ source includes HIP's headers with no platform macro that they know.",
    .cure = "Defines " PLATFORM(AMD) ", or " PLATFORM(NVIDIA) " where the command has its old name.",
    .risk = "The project's own code under that macro is compiled too. An #include under a condition that the "
            "command's macros do not settle is not cured.",
    .link = "https://github.com/docling-project/docling/issues/1594",
};
