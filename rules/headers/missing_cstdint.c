#include "inspect/sources/directives.h"
#include "inspect/sources/includes.h"
#include "inspect/sources/mentions.h"
#include "inspect/sources/tokens.h"
#include "rules/port/port.h"

#define SIZES "int8_t int16_t int32_t int64_t intptr_t"
#define LIMITS "INT[1-8_PM]*_M?? UINT[1-8_PM]*_MAX SIZE_MAX PTRDIFF_M??"

/* In a HIP compile, clang's own wrapper has declared the names outside of std. */
static bool could_lack_header(struct command *cmd)
{
    if (!command_compiles_for_hip(cmd) || command_has_input(cmd, LANGUAGE_C))
        return false;
    const char *names = command_compiles_hip(cmd) ? "std::int std::uint" : SIZES;
    return !command_first_sources(cmd)->is_complete ||
           (command_sources_mention(cmd, names) && !command_sources_mention(cmd, "<cstdint>"));
}

/* The cure has no limits, so an #if would read one as 0. */
static bool tests_limit(struct command *cmd)
{
    for_each_string (text, command_all_sources(cmd, NULL).texts)
        for (struct directive each = {0}; directive_next(text, &each);)
            if (has_identifier(directive_condition(&each), LIMITS))
                return true;
    return false;
}

static void declare_types(struct command *cmd)
{
    if (command_compiles_hip(cmd) || !tests_limit(cmd))
        command_force_header(cmd, "-include", "port/integer_types.h");
}

RULE(missing_cstdint) = {
    .id = "missing-cstdint",
    .tools = TOOL_COMPILERS,
    .could_need = could_lack_header,
    .apply = declare_types,
    .symptoms = SYMPTOMS(UNDECLARED("{u,}{" SIZES "}"), NOT_IN_STD("{u,}{" SIZES "}")),
    .reason =
        "The source uses <cstdint> without including it, and the headers of GCC 13 and 15 no longer do so "
        "for it.",
    .cure = "Declares its fixed-width types, in a HIP compile or one that defines __HIP_PLATFORM_AMD__.",
    .risk = "None known. The error stays if an #if tests one of that header's limits, such as UINTPTR_MAX.",
    .diagnosis.with = SYMPTOMS("{@rocm}"),
    .diagnosis.explains = "standard-header-not-included",
    .diagnosis.only_if = "It is a HIP compile, or the command has -D__HIP_PLATFORM_AMD__.",
    .diagnosis.otherwise = "Include <cstdint> in the source.",
};
