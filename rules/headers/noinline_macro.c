#include "inspect/sources/mentions.h"
#include "rules/port/port.h"
#include "store/install.h"

/* In HIP itself the name is a keyword. The other headers that are named here can include <format>. */
static bool could_meet_attribute(struct command *cmd)
{
    return !command_compiles_hip(cmd) && command_compiles_for_hip(cmd) &&
           command_sources_mention(cmd, "<format> <stacktrace> <chrono> <print> <thread> stream>");
}

static void hide_macro(struct command *cmd)
{
    search_first(cmd, installed_header("port/noinline"));
}

RULE(noinline_macro) = {
    .id = "noinline-macro",
    .tools = TOOL_COMPILERS,
    .could_need = could_meet_attribute,
    .apply = hide_macro,
    .symptoms = SYMPTOMS("/format:*: error: expected *identifier",
                         "/stacktrace:*: error: expected *identifier"),
    .reason = "In host code HIP defines __noinline__ as an empty macro, and libstdc++ uses that name as an "
              "attribute.",
    .cure = "Hides the macro while <format> or <stacktrace> is read.",
    .risk = "None known.",
    .link = "https://github.com/ROCm/rocm-systems/issues/9897",
};
