#include "config/rule.h"
#include "inspect/sources/includes.h"

#define CONDITION "#if _LIBCPP_VERSION && __HIP__"

static bool could_meet_libcxx(struct command *cmd)
{
    return command_compiles_hip(cmd) && command_names_libcxx(cmd);
}

static void skip_specialization(struct command *cmd)
{
    const char *path = command_find_header(cmd, "hip/amd_detail/amd_math_functions.h");
    const char *text = header_text(path), *block = text ? strstr(text, CONDITION) : NULL;
    if (!block || command_remaps_header(cmd, path))
        return;
    struct buffer fixed = {0};
    buffer_printf(&fixed, "%.*s#if 0%s", (int)(block - text), text, block + strlen(CONDITION));
    command_remap_header(cmd, path, &fixed);
}

RULE(libcxx_numeric_type) = {
    .id = "libcxx-numeric-type",
    .tools = TOOL_HIP_COMPILERS,
    .could_need = could_meet_libcxx,
    .apply = skip_specialization,
    .symptoms = SYMPTOMS("amd_math_functions.h:*: error: *'__numeric_type'"),
    .reason = "HIP's header specializes __numeric_type, a private template that libc++ 19 no longer has.",
    .cure = "Makes clang read a copy of the header without the specialization, which nothing in that libc++ "
            "would use.",
    .risk = "None known.",
    .diagnosis.explains = "cxx-library-too-new",
};
