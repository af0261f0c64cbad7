#include "config/rule.h"
#include "inspect/processors.h"
#include "inspect/sources/host_code.h"
#include "inspect/sources/includes.h"
#include "inspect/sources/macro_tests.h"
#include "inspect/sources/macros.h"
#include "store/install.h"
#include "toolchain/toolchain.h"

#define MACRO "__AMDGCN_WAVEFRONT_SIZE"
#define TWIN MACRO "__"
#define DEFAULT_PROCESSOR "gfx906"
#define HEADER "wavefront_size.h"
#define HOST_MACRO "__HIPSHIM_HOST_WAVEFRONT_SIZE"
#define HOST_SIZE "-D" HOST_MACRO "="
#define USE_IN_HIP "warpSize = " MACRO ";"

enum {
    FIRST_CLANG_WITH_TWIN = 17,
    FIRST_CLANG_WITH_NEITHER = 22,
};

/* The names that neither clang nor the command defines. */
static struct strings missing_names(struct command *cmd)
{
    struct strings names = {0};
    struct macro plain = command_macro(cmd, MACRO, PASS_DEVICE), twin = command_macro(cmd, TWIN, PASS_DEVICE);
    /* The header keeps the user's definitions, but it would undo a -U. */
    if ((plain.named && !plain.value) || (twin.named && !twin.value))
        return names;
    unsigned major = toolchain_of(cmd)->clang_major;
    if (!plain.named && major >= FIRST_CLANG_WITH_NEITHER)
        strings_add(&names, MACRO);
    if (!twin.named && major && (major < FIRST_CLANG_WITH_TWIN || major >= FIRST_CLANG_WITH_NEITHER))
        strings_add(&names, TWIN);
    return names;
}

static bool may_use_macro(struct command *cmd)
{
    struct strings names = command_compiles_hip(cmd) ? missing_names(cmd) : (struct strings){0};
    if (!names.count || command_forces_header(cmd, HEADER))
        return false;
    /* HIP's own headers use only the shorter name. */
    struct source_search use = {.text = names.items[0], .reads_hip = equal(names.items[0], MACRO)};
    return command_macros_mention(cmd, use.text) || command_search_sources(cmd, &use) != REACH_NO;
}

static bool defines_macro(struct command *cmd, const struct directive *directive)
{
    const char *definition = directive_operand(directive, "define");
    if (!definition || !after_prefix(definition, MACRO))
        return false;
    struct strings names = missing_names(cmd);
    return strings_has(&names, text_copy(definition, identifier_length(definition)));
}

static bool names_macro(struct command *cmd, const char *operand)
{
    if (operand && strstr(operand, MACRO))
        for_each_string (name, missing_names(cmd))
            if (names_identifier(operand, name))
                return true;
    return false;
}

static bool tests_macro(struct command *cmd, const char *text, const struct directive *directive)
{
    (void)text;
    return names_macro(cmd, directive_condition(directive));
}

/* #ifdef and `defined` show that the author knows that it may be missing, and so does a bare #if. */
static bool expects_absence(struct command *cmd, const char *text, const struct directive *directive)
{
    const char *condition = directive_condition(directive), *before = NULL;
    if (!tests_macro(cmd, text, directive))
        return defines_macro(cmd, directive);
    for_each_string (word, text_split(condition, " \t()!&|")) {
        if (equal(before, "defined") && names_macro(cmd, word))
            return true;
        before = word;
    }
    return !strpbrk(condition, "=<>");
}

static bool can_reach_an_if(struct command *cmd, const char *text, const struct directive *directive)
{
    return tests_macro(cmd, text, directive) || names_macro(cmd, directive_operand(directive, "define"));
}

static bool runtime_header_fails(struct command *cmd)
{
    struct strings names = missing_names(cmd);
    struct source_search runtime = {.headers = "hip/hip_runtime.h", .reads_hip = true, .only_certain = true};
    if (!strings_has(&names, MACRO) || command_search_sources(cmd, &runtime) != REACH_YES)
        return false;
    const char *text = header_text(command_find_header(cmd, "hip/amd_detail/amd_warp_functions.h"));
    return text && strstr(text, USE_IN_HIP);
}

/* An #if reads a missing macro as 0 and reports nothing, so there would be no failure to retry on. */
static bool surely_uses_macro(struct command *cmd)
{
    return command_has_directive(cmd, expects_absence) == REACH_NO &&
           (runtime_header_fails(cmd) || command_macros_mention(cmd, MACRO) ||
            command_has_directive(cmd, can_reach_an_if) == REACH_YES);
}

/* The size of every device pass; 0 if they differ, or if one is not known. */
static unsigned common_size(const struct command *cmd)
{
    struct strings processors = command_processors(cmd);
    unsigned size = command_lanes(cmd, processors.count ? processors.items[0] : DEFAULT_PROCESSOR);
    for_each_string (name, processors)
        if (command_lanes(cmd, name) != size)
            return 0;
    return size;
}

static bool names_a_size(const char *path, const char *text, void *context)
{
    (void)path, (void)context;
    for_each_string (name, text_split("WAVEFRONT_SIZE warpSize device_warp_size DEVICE_WARP_THREADS", " "))
        if (strstr(text, name))
            return true;
    return false;
}

/* With two sizes among the GPUs, no value for the host is right. That is harmless if its code is the same. */
static bool host_depends_on_size(struct command *cmd)
{
    const char *header = installed_header(HEADER);
    struct source_search use = {.test = names_a_size, .unread = ROCM_LIBRARIES};
    return header && cmd->outline.stage >= STAGE_COMPILE && !command_has(cmd, OPT_SYNTAX_ONLY) &&
           !command_has(cmd, OPT_DEVICE_ONLY) && !command_has(cmd, OPT_GENCO) &&
           (command_macros_mention(cmd, MACRO) || command_search_sources(cmd, &use) != REACH_NO) &&
           host_code_differs(cmd, format("-imacros%s", header), HOST_SIZE "64", HOST_SIZE "32");
}

static void define_wavefront_size(struct command *cmd)
{
    unsigned size = common_size(cmd);
    if (!size && host_depends_on_size(cmd)) {
        command_warn(cmd,
                     MACRO " is not defined, because host code depends on it and the GPUs may differ in it; "
                           "build for archs of one wavefront size");
    } else {
        command_force_header(cmd, "-imacros", HEADER);
        if (size == 32)
            command_add(cmd, HOST_SIZE "32");
    }
}

RULE(wavefront_macro) = {
    .id = "wavefront-macro",
    .tools = TOOL_HIP_COMPILERS,
    .guard = {.arch_macro = HOST_MACRO},
    .could_need = may_use_macro,
    .is_certain = surely_uses_macro,
    .apply = define_wavefront_size,
    .symptoms = SYMPTOMS("use of undeclared identifier '" MACRO "'",
                         "use of undeclared identifier '" TWIN "'"),
    .triggers = SYMPTOMS("'" MACRO "'", "'" TWIN "'"),
    .reason = "The source or its headers use " MACRO ", which this clang does not define.",
    .cure = "Defines it and " TWIN ": each device pass gets its own size, and the host gets the same.",
    .risk = "An #if that compares the missing macro compiles without an error, and now takes the GPU's own "
            "branch. "
            "For archs of "
            "both sizes it compiles the host code twice more, and declines if that depends on the size.",
    .link = "https://github.com/facebookresearch/faiss/pull/4619",
};
