#include "base/files.h"
#include "config/rule.h"
#include "inspect/links/host_link.h"
#include "toolchain/toolchain.h"

#define RUNTIME "amdhip64"

/* A linker drops an unneeded library as it reads it, so objects after it do not get its symbols. */
#define UNDEFINED "undefined {symbol: ,reference to ',reference to symbol '}"

static bool names_runtime_too_early(const struct command *cmd)
{
    size_t last = cmd->count;
    for_each_option (i, cmd, OPT_LIBRARY)
        if (equal(command_value(cmd, i), RUNTIME))
            last = i;
    for (size_t i = last; i < cmd->count; i++)
        if (cmd->args[i].role == ROLE_INPUT)
            return true;
    return false;
}

/* Where clang finds no HIP, it passes a bare -L, which takes -lamdhip64 for its value. */
static bool driver_loses_runtime(struct command *cmd)
{
    for (size_t i = 0; i < cmd->count; i++)
        if (equal(cmd->args[i].text, "-no-hip-rt") || equal(cmd->args[i].text, "-nostdlib"))
            return false;
    const char *clang = toolchain_of(cmd)->clang;
    struct answer link =
        toolchain_ask(cmd, clang ? clang : cmd->real, ARGS("-###", "--hip-link", "/dev/null"));
    return link.known && strstr(link.err, "\"-L\" \"-l" RUNTIME "\"");
}

static bool could_lose_runtime(struct command *cmd)
{
    if (cmd->outline.stage != STAGE_LINK || command_links_partially(cmd))
        return false;
    bool driver_adds_it =
        cmd->tool == TOOL_HIPCC || (cmd->tool == TOOL_CLANG && command_has(cmd, OPT_HIP_LINK));
    return driver_adds_it ? driver_loses_runtime(cmd) : names_runtime_too_early(cmd);
}

static const char *folder_of_runtime(struct command *cmd)
{
    const char *root = command_needs_toolchain(cmd) ? toolchain_of(cmd)->root : NULL;
    return root && path_exists(path_join(root, "lib/lib" RUNTIME ".so")) ? path_join(root, "lib") : NULL;
}

/* A shared library links with undefined symbols, and fails only when it is loaded. */
static bool would_lose_it_silently(struct command *cmd)
{
    struct strings words = command_argv(cmd);
    if (!command_links_hip(cmd) || !strings_has(&words, "-shared") || strings_has(&words, "-l" RUNTIME))
        return false;
    return folder_of_runtime(cmd) || dir_glob("/usr", "lib*/lib" RUNTIME ".so").count ||
           dir_glob("/usr/lib", "*-linux-gnu/lib" RUNTIME ".so").count;
}

static void add_runtime(struct command *cmd)
{
    if (folder_of_runtime(cmd))
        command_add(cmd, "-L%s", folder_of_runtime(cmd));
    command_add(cmd, "-l" RUNTIME);
}

RULE(hip_runtime_unlinked) = {
    .id = "hip-runtime-unlinked",
    .tools = TOOL_COMPILERS,
    .could_need = could_lose_runtime,
    .is_certain = would_lose_it_silently,
    .apply = add_runtime,
    .symptoms = SYMPTOMS(UNDEFINED "__hip{*Register,P}",
                         UNDEFINED "hip{A B C D E F G H I K L M O P R S T U V W}"),
    .reason = "The link loses -lamdhip64: clang puts it after a bare -L, or it comes before the objects that "
              "need it.",
    .cure = "Adds -lamdhip64 after the inputs. A shared library that clang would leave without it gets it at "
            "once.",
    .risk = "None known.",
    .diagnosis.only_if = "The error comes from the link, and its command has -lamdhip64 or is a HIP link by "
                         "clang or hipcc.",
    .diagnosis.otherwise = "Add -LROOT/lib -lamdhip64 to the link, or hip::host in CMake. If only a few "
                           "functions are missing, the library is older than the headers.",
};
