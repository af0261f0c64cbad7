#include "base/files.h"
#include "config/rule.h"
#include "inspect/sources/includes.h"
#include "inspect/sources/mentions.h"
#include "inspect/sources/standard_names.h"
#include "inspect/sources/tokens.h"

#include <stdlib.h>

/* Without these, code could still compile and mean something else. */
#define QUALIFIERS "__host__ __device__ __global__ __shared__ __constant__ __managed__"

/* libc++ has the name __local, in headers that these two reach. */
static bool could_clash(struct command *cmd)
{
    return command_compiles_hip(cmd) &&
           (command_names_libcxx(cmd) || command_sources_mention(cmd, "<ranges> <deque>"));
}

static bool is_hips_macro(struct command *cmd, const char *name)
{
    const char *runtime = command_find_header(cmd, "hip/hip_runtime.h");
    if (!runtime || !matches_any(name, "__[a-z]*") || matches_any(name, QUALIFIERS))
        return false;
    for_each_string (path, dir_glob(dir_name(runtime), "amd_detail/*.h"))
        if (strstr(header_text(path) ?: "", format("#define %s ", name)))
            return true;
    return false;
}

/* clang often blames the token after the macro, and then has no note that names it. */
static void add_macros_on_line(struct command *cmd, const char *path, unsigned long number,
                               struct strings *macros)
{
    const char *at = header_text(path);
    for (; at && number > 1; number--)
        at = strchr(at, '\n') ? strchr(at, '\n') + 1 : NULL;
    const char *line = at ? text_copy(at, strcspn(at, "\n")) : "";
    for (struct token token = {0}; token_next(line, &token);)
        if (!strings_has(macros, token_text(&token)) && is_hips_macro(cmd, token_text(&token)))
            strings_add(macros, token_text(&token));
}

static void hide_in_header(struct command *cmd, const char *path, const struct strings *macros)
{
    const char *text = header_text(path);
    struct buffer before = {0}, after = {0};
    for_each_string (macro, *macros)
        if (names_identifier(text, macro)) {
            buffer_printf(&before, "#pragma push_macro(\"%s\")\n#undef %s\n", macro, macro);
            buffer_printf(&after, "#pragma pop_macro(\"%s\")\n", macro);
        }
    if (!before.size || command_remaps_header(cmd, path))
        return;
    buffer_printf(&before, "#line 1\n%s\n%s", text, after.data);
    command_because(cmd, "A macro of HIP's has a name that the C++ library uses in %s.", path);
    command_remap_header(cmd, path, &before);
}

static void hide_macros(struct command *cmd)
{
    struct strings headers = {0}, macros = {0};
    for_each_string (line, text_split(cmd->failure, "\n")) {
        const char *path = matches_any(line, "*:[0-9]*:?error:*") ? text_between(line, "", ":") : NULL;
        if (!path || !(strstr(path, "/c++/") || is_cxx_header_name(base_name(path))))
            continue;
        if (!strings_has(&headers, path))
            strings_add(&headers, path);
        add_macros_on_line(cmd, path, strtoul(line + strlen(path) + 1, NULL, 10), &macros);
    }
    for_each_string (header, headers)
        hide_in_header(cmd, header, &macros);
}

RULE(macro_in_library) = {
    .id = "macro-in-library",
    .tools = TOOL_HIP_COMPILERS,
    .could_need = could_clash,
    .apply = hide_macros,
    .symptoms = SYMPTOMS("/c++/v1/{deque,__ranges/join_view.h}:*: error: expected"),
    .triggers = SYMPTOMS("error: expected"),
    .reason = "HIP defines a macro, such as __local, whose name a header of the C++ library uses for itself.",
    .cure = "Hides the macro while that header is read. The source keeps it.",
    .risk = "None known.",
    .diagnosis.explains = "hip-macro-breaks-header",
};
