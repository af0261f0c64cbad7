#include "base/files.h"
#include "command/target_id.h"
#include "config/rule.h"
#include "config/wanted_archs.h"
#include "inspect/archs.h"
#include "toolchain/toolchain.h"

/* A list with anything else in it, such as sm_80, is left for the compiler to judge. */
static bool names_amd_gpus(const struct strings *items)
{
    struct target_id id;
    for_each_string (item, *items)
        if (!target_id_parse(item, &id) && !target_is_placeholder(item) && !target_id_is_conceivable(item))
            return false;
    return items->count;
}

static bool is_miswritten(const char *list, const struct strings *items)
{
    if (!names_amd_gpus(items))
        return false;
    /* clang sorts the features by itself. */
    struct strings as_written = text_split(list, ",");
    struct strings expanded = target_families_expand(as_written);
    return strpbrk(list, "; \t\r\n\"'") || !equal(list, text_lower(list)) ||
           !equal(list, strings_join(&expanded, ","));
}

/* clang 21 silently takes only the first of a list. hipcc splits the lists that it sees. */
static bool clang_would_cut(struct command *cmd, size_t index, const struct strings *items)
{
    bool hipcc_sees_it =
        cmd->tool == TOOL_HIPCC && index < cmd->argc && cmd->args[index].origin != ORIGIN_RESPONSE_FILE;
    if (items->count < 2 || hipcc_sees_it || !names_amd_gpus(items))
        return false;
    const char *const *args = ARGS("-###", "-fsyntax-only", "-nogpulib", "-nogpuinc",
                                   "--offload-arch=gfx900,gfx906", "-x", "hip", "/dev/null");
    struct answer jobs = toolchain_ask(cmd, toolchain_of(cmd)->clang, args);
    return jobs.known && !strstr(jobs.err, "\"gfx906\"");
}

/* --offload-arch=$LIST without quotes. */
static bool is_stray_arch(const struct command *cmd, size_t index)
{
    struct target_id id;
    return index < cmd->count && cmd->args[index].role == ROLE_INPUT &&
           target_id_parse(cmd->args[index].text, &id) && !path_exists(cmd->args[index].text);
}

static void split_lists(struct command *cmd)
{
    if (!command_checks_archs(cmd))
        return;
    for (size_t i = 0; (i = command_find_arch_option(cmd, i)) < cmd->count;) {
        struct strings items = arch_list_items(command_value(cmd, i));
        bool needs_split = is_miswritten(command_value(cmd, i), &items) || clang_would_cut(cmd, i, &items);
        i = needs_split ? command_respell_archs(cmd, i, &items) : i + 1;
        if (is_stray_arch(cmd, i))
            command_replace(cmd, i, format("--offload-arch=%s", cmd->args[i].text));
    }
    const char *variable = command_arch_variable(cmd);
    struct strings items = arch_list_items(variable);
    if (variable && is_miswritten(variable, &items))
        command_setenv(cmd, HIPCC_ARCH_VARIABLE, strings_join(&items, ","));
}

RULE(arch_list) = {
    .id = "arch-list",
    .tools = TOOL_HIP_COMPILERS,
    .apply = split_lists,
    .symptoms = SYMPTOMS("gpu architecture: gfx*;gfx", "gpu architecture: gfx* gfx", "gpu architecture: GFX",
                         "invalid target ID 'GFX", "gfx*: command not found", "sh: *: gfx*: not found",
                         "invalid target ID 'gfx*;gfx", "invalid target ID 'gfx* gfx",
                         "no such file or directory: 'gfx", "gpu architecture: gfx*X-",
                         "invalid target ID 'gfx*X-"),
    .reason = "The compiler would misread this arch list: it takes only lower case and commas, and clang 21 "
              "only the first arch.",
    .cure = "Splits a list of archs, or a family name such as gfx110X-all, into one --offload-arch each.",
    .risk = "None known.",
};
