#include "inspect/sources/includes.h"
#include "inspect/sources/mentions.h"
#include "inspect/sources/source_scan.h"
#include "inspect/sources/tokens.h"
#include "rules/port/port.h"

/* These libraries have been ported already. */
#define PORTED_LIBRARIES ROCPRIM_USERS " ATen/* c10/* torch/*"

/* CUB's work on 32 lanes, and hipCUB's on a wavefront. */
#define WARP_WIDE_NAMES                                                                                      \
    "Warp[A-Z]* Shuffle[A-Z]* Lane[A-Z]* WARP_SYNC WARP_ALL WARP_ANY WARP_BALLOT SHFL_* Match*"

static bool could_name_cub(struct command *cmd)
{
    return hip_sources_mention(cmd, "cub");
}

/* WarpReduce<T, 32> and WarpScan<T, 32> have that many lanes at both wavefront sizes. */
static bool states_its_width(const char *text, struct token token)
{
    if (!token_is(&token, "WarpReduce") && !token_is(&token, "WarpScan"))
        return false;
    for (int depth = 0; token_next(text, &token);) {
        depth += token_is(&token, "<") - token_is(&token, ">");
        if (depth <= 0 || (depth == 1 && token_is(&token, ",")))
            return depth == 1;
    }
    return false;
}

/* After `using namespace cub` or `namespace other = cub`, its names need no `cub::`. */
static bool opens_namespace(const char *text)
{
    struct token before = {0}, token = {0};
    for (; token_next(text, &token); before = token)
        if (token_is(&token, ";") && token_is(&before, "cub"))
            return true;
    return false;
}

static const char *warp_wide_name(const char *text, bool any_qualifier)
{
    struct token qualifier = {0};
    for (struct token token = {0}; token_next(text, &token);) {
        if (token_is(&token, ":"))
            continue;
        if ((any_qualifier || token_is(&qualifier, "cub")) && strchr("WSLM", *token.start) &&
            matches_any(token_text(&token), WARP_WIDE_NAMES) && !states_its_width(text, token) &&
            (token_is(&qualifier, "cub") || strchr("<(", *after_blanks(token.end))))
            return token_text(&token);
        qualifier = token;
    }
    return NULL;
}

static void add_alias(struct command *cmd)
{
    struct source_files sources = command_all_sources(cmd, PORTED_LIBRARIES);
    bool is_open = false;
    for_each_string (text, sources.texts)
        is_open |= opens_namespace(text);
    for_each_string (text, sources.texts) {
        const char *name = warp_wide_name(text, is_open);
        if (name) {
            command_warn(cmd, "cub::%s assumes 32 lanes, so hipcub:: cannot take the place of cub::", name);
            return;
        }
    }
    command_force_header(cmd, "-include", "port/cub_namespace.h");
}

RULE(cub_namespace) = {
    .id = "cub-namespace",
    .tools = TOOL_HIP_COMPILERS,
    .could_need = could_name_cub,
    .apply = add_alias,
    .symptoms = SYMPTOMS("use of undeclared identifier 'cub'",
                         "no member named 'cub' in the global namespace", "no namespace named 'cub'",
                         "using namespace cub;"),
    .reason = "hipify renames only some of the cub:: names, and hipCUB has no such namespace.",
    .cure = "Makes cub an alias of hipcub.",
    .risk =
        "None known. A source that uses CUB's warp functions without stating their width keeps the error.",
};
