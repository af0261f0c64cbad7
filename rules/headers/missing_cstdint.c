#include "inspect/failure.h"
#include "inspect/sources/includes.h"
#include "inspect/sources/mentions.h"
#include "rules/port/port.h"

#define SIZES "int8_t int16_t int32_t int64_t intptr_t"

/* In a HIP compile, clang's own wrapper has declared the names outside of std. */
static bool could_lack_header(struct command *cmd)
{
    if (!command_compiles_for_hip(cmd) || command_has_input(cmd, LANGUAGE_C))
        return false;
    const char *names = command_compiles_hip(cmd) ? "std::int std::uint" : SIZES;
    return !command_first_sources(cmd)->is_complete ||
           (command_sources_mention(cmd, names) && !command_sources_mention(cmd, "<cstdint>"));
}

static bool is_missed(struct command *cmd, const char *name)
{
    static const char *const wordings[] = {"error: unknown type name '%s'",
                                           "error: use of undeclared identifier '%s'",
                                           "error: no type named '%s' in namespace 'std'",
                                           "error: no member named '%s' in namespace 'std'",
                                           "error: '%s' does not name a type",
                                           "error: '%s' in namespace 'std' does not name a type",
                                           "error: '%s' is not a member of 'std'",
                                           "error: '%s' was not declared",
                                           "error: '%s' has not been declared",
                                           "error: 'std::%s' has not been declared"};
    for (size_t i = 0; i < COUNT_OF(wordings); i++)
        if (failure_shows(cmd, format(wordings[i], name)))
            return true;
    return false;
}

static void declare_types(struct command *cmd)
{
    for_each_string (name, text_split(SIZES, " "))
        if (is_missed(cmd, name) || is_missed(cmd, format("u%s", name))) {
            command_force_header(cmd, "-include", "port/integer_types.h");
            return;
        }
}

RULE(missing_cstdint) = {
    .id = "missing-cstdint",
    .tools = TOOL_COMPILERS,
    .could_need = could_lack_header,
    .apply = declare_types,
    .symptoms = SYMPTOMS("unknown type name 'uint32_t'", "'uint32_t' does not name a type",
                         "no type named 'uint32_t' in namespace 'std'"),
    .triggers = SYMPTOMS("error: *int*_t'"),
    .reason =
        "The source uses <cstdint> without including it, and the headers of GCC 13 and 15 no longer do so "
        "for it.",
    .cure = "Declares its fixed-width types, in a HIP compile or one that defines __HIP_PLATFORM_AMD__.",
    .risk = "None known.",
};
