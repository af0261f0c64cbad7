#include "base/files.h"
#include "config/rule.h"
#include "inspect/failure.h"
#include "inspect/sources/includes.h"
#include "toolchain/toolchain.h"

#define CLASH(name) "__device__ function 'operator " name "' cannot overload __host__ __device__ function"

static bool could_be_constexpr(struct command *cmd)
{
    return command_compiles_hip(cmd) && command_has_matching(cmd, OPT_STD, "*++2[6-9c-z] *++3?");
}

/* Whether LINE starts a placement form, which takes a pointer second, that the library has too. */
static bool starts_clashing_operator(const struct command *cmd, const char *line)
{
    const char *name = text_between(line, "operator ", "(");
    return name && after_prefix(line, "__device__") && strstr(line, ", void *") &&
           failure_shows(cmd, format(CLASH("%s"), name));
}

/* A constexpr function is compiled for the device too, so the library's take their place. */
static void remove_clangs_operators(struct command *cmd)
{
    const char *resources = toolchain_of(cmd)->resource_dir;
    const char *path = resources ? path_join(resources, "include/cuda_wrappers/new") : NULL;
    struct buffer fixed = {0};
    bool is_inside = false, has_removed = false;
    for (const char *at = header_text(path); at && *at; at += *at == '\n') {
        const char *line = text_copy(at, strcspn(at, "\n"));
        is_inside |= starts_clashing_operator(cmd, line);
        buffer_printf(&fixed, "%s\n", is_inside ? "" : line);
        has_removed |= is_inside;
        is_inside &= !strchr(line, '}');
        at += strlen(line);
    }
    if (has_removed && !command_remaps_header(cmd, path))
        command_remap_header(cmd, path, &fixed);
}

RULE(constexpr_placement) = {
    .id = "constexpr-placement",
    .tools = TOOL_HIP_COMPILERS,
    .could_need = could_be_constexpr,
    .apply = remove_clangs_operators,
    .symptoms = SYMPTOMS("cuda_wrappers/new:*: error: " CLASH("{new,delete}*")),
    .reason = "In C++26 the C++ library makes placement new and delete constexpr, which clashes with clang's "
              "own for the GPU.",
    .cure = "Makes clang read a copy of its <new> without those that clash. The library's then serve the GPU "
            "too.",
    .risk = "None known.",
};
