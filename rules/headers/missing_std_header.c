#include "base/hashtable.h"
#include "config/symptom.h"
#include "inspect/sources/includes.h"
#include "inspect/sources/mentions.h"
#include "inspect/sources/source_scan.h"
#include "inspect/sources/standard_names.h"
#include "inspect/sources/tokens.h"
#include "rules/port/port.h"

#define MISSED_IN_STD(name) NOT_IN_STD(name), "no template named '" name "' in namespace 'std'"
/* Another header has only declared the class. */
#define INCOMPLETE "undefined template 'std::", "'std::*' has {,initializer but }incomplete type"
#define FEATURE_MACROS "_GLIBCXX_* _LIBCPP_* _*_SOURCE _FILE_OFFSET_BITS _TIME_BITS __STDC_*"

static bool opens_namespace(struct command *cmd)
{
    for_each_string (text, command_first_sources(cmd)->texts)
        if (strstr(text, "using namespace std"))
            return true;
    return false;
}

static bool names_without_header(struct command *cmd, const char *text, struct string_set **seen)
{
    for (const char *at = text; (at = strstr(at, "std::"));) {
        at += strlen("std::");
        const char *name = text_copy(at, identifier_length(at));
        const char *header = string_set_add(seen, name) ? header_of_standard_name(name) : NULL;
        if (header && !command_sources_mention(cmd, format("<%s>", header)))
            return true;
    }
    return false;
}

static bool could_lack_header(struct command *cmd)
{
    if (!command_compiles_for_hip(cmd) ||
        !(command_compiles_hip(cmd) || command_has_input(cmd, LANGUAGE_CXX)))
        return false;
    if (!command_first_sources(cmd)->is_complete || opens_namespace(cmd))
        return true;
    struct string_set *seen = NULL;
    for_each_string (text, command_first_sources(cmd)->texts)
        if (names_without_header(cmd, text, &seen))
            return true;
    return false;
}

/* A forced header is read before the source's own feature macros. In a HIP compile, clang's wrapper has
 * fixed the library's configuration by then anyway. */
static bool may_include_early(struct command *cmd)
{
    return command_compiles_hip(cmd) ||
           command_search_sources(cmd, &(struct source_search){.macros = FEATURE_MACROS}) == REACH_NO;
}

static struct strings missed_headers(struct command *cmd)
{
    struct strings headers = {0};
    bool is_open = opens_namespace(cmd);
    for_each_string (line, text_split(cmd->failure, "\n")) {
        const char *quote = strstr(line, "error: ") ? text_between(line, "'", "'< ") : NULL;
        const char *name = quote && after_prefix(quote, "std::") ? after_prefix(quote, "std::") : quote;
        const char *header = name ? header_of_standard_name(name) : NULL;
        if (header && !strings_has(&headers, header) &&
            (symptoms_appear_in(SYMPTOMS(MISSED_IN_STD("*"), INCOMPLETE), line) ||
             (is_open && symptoms_appear_in(SYMPTOMS(UNDECLARED("*")), line))))
            strings_add(&headers, header);
    }
    return headers;
}

static void include_headers(struct command *cmd)
{
    struct strings headers = missed_headers(cmd);
    if (!headers.count || !may_include_early(cmd))
        return;
    for_each_string (header, headers) {
        command_because(cmd, "The source uses a name from <%s> without including it.", header);
        command_force_header(cmd, "-include", format("port/standard/%s.h", header));
    }
}

RULE(missing_std_header) = {
    .id = "missing-std-header",
    .tools = TOOL_COMPILERS,
    .could_need = could_lack_header,
    .apply = include_headers,
    .symptoms =
        SYMPTOMS(MISSED_IN_STD("{map set unordered_map unordered_set vector deque list function mutex}")),
    .triggers = SYMPTOMS(MISSED_IN_STD("*"), UNDECLARED("*"), INCOMPLETE),
    .reason = "The source uses a standard name without its header, which an older C++ library or HIP "
              "included for it.",
    .cure = "Includes the header of each common name that the compiler has missed, in a HIP compile or one "
            "that defines __HIP_PLATFORM_AMD__. A host source that sets a feature macro of the C or C++ "
            "library keeps its error.",
    .risk = "None known.",
    .diagnosis.with = SYMPTOMS("{@rocm}"),
    .diagnosis.explains = "standard-header-not-included",
    .diagnosis.only_if = "It is a HIP compile, or the command has -D__HIP_PLATFORM_AMD__.",
    .diagnosis.otherwise = "Include the header in the source.",
};
