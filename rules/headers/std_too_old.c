#include "config/rule.h"
#include "inspect/failure.h"
#include "inspect/sources/includes.h"
#include "inspect/sources/mentions.h"
#include "inspect/sources/source_scan.h"
#include "toolchain/hip_release.h"

#include <stdlib.h>

#define COMPLAINT "requires at least C++"
#define ROCPRIM_ERRORS                                                                                       \
    "{rocPRIM,hipCUB,rocThrust,Thrust} requires at least C++",                                               \
        "rocprim/*: error: no template named '*' in namespace 'std'", "rocprim/*: error: *C++14 extension"
#define NARROW_FLOAT_ERROR "amd_hip_ocp_host.hpp:*: error: constexpr variable 'encodings'"

enum {
    FIRST_CLANG_WITH_CXX17 = 16,
    FIRST_WITH_ALIGNED_NEW = 17,
    FIRST_HIP_WITH_NARROW_FLOATS = 700,
    NEED_OF_NARROW_FLOATS = 17,
    UNSTATED_NEED = 14, /* the rocPRIM of ROCm 5 needs it without saying so */
};

static const char *default_std(const struct toolchain *toolchain)
{
    if (toolchain->default_std || !toolchain->clang_major)
        return toolchain->default_std;
    return toolchain->clang_major < FIRST_CLANG_WITH_CXX17 ? "gnu++14" : "gnu++17";
}

/* 14 for "14" and for its draft name "1y". C++98 counts as C++03. */
static unsigned long year_of(const char *number)
{
    static const struct {
        const char *name;
        unsigned long year;
    } others[] = {{"98", 3}, {"0x", 11}, {"1y", 14}, {"1z", 17}, {"2a", 20}, {"2b", 23}, {"2c", 26}};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (equal(number, others[i].name))
            return others[i].year;
    return strtoul(number, NULL, 10);
}

/* The standard that the command gets, such as gnu++11, and the year that an installed header needs. */
struct standards {
    const char *dialect; /* c++ or gnu++ */
    unsigned long year, needed_year;
    const char *header;
    bool is_stated; /* rocPRIM has an #error for an older one */
};

static struct standards standards_of(struct command *cmd)
{
    const char *std =
        command_has(cmd, OPT_STD) ? command_last_value(cmd, OPT_STD) : default_std(toolchain_of(cmd));
    const char *pluses = std ? strstr(std, "++") : NULL;
    if (!pluses)
        return (struct standards){0};
    struct standards standards = {text_copy(std, (size_t)(pluses + 2 - std)), year_of(pluses + 2), 0,
                                  "rocPRIM", false};
    const char *config = header_text(command_find_header(cmd, "rocprim/config.hpp"));
    const char *stated = config ? text_between(config, COMPLAINT, "\"\n") : NULL;
    standards.is_stated = stated;
    if (config)
        standards.needed_year = stated ? strtoul(stated, NULL, 10) : UNSTATED_NEED;
    if (cmd->failure && failure_shows(cmd, NARROW_FLOAT_ERROR) &&
        standards.needed_year <= NEED_OF_NARROW_FLOATS) {
        standards.needed_year = NEED_OF_NARROW_FLOATS;
        standards.header = "header for 4-bit and 6-bit floats";
    }
    return standards;
}

static bool is_too_old_for_sources(struct command *cmd)
{
    /* A C source on the same line would refuse a C++ standard. */
    if (!command_compiles_hip(cmd) || command_has_input(cmd, LANGUAGE_C) ||
        !command_sources_mention(cmd, "rocprim/ hipcub/ thrust/"))
        return false;
    struct standards standards = standards_of(cmd);
    return standards.needed_year > standards.year && command_includes(cmd, ROCPRIM_USERS) != REACH_NO;
}

static bool default_may_be_too_old(struct command *cmd)
{
    return !command_has(cmd, OPT_STD) && is_too_old_for_sources(cmd);
}

static bool is_too_old_for_narrow_floats(struct command *cmd)
{
    return command_compiles_hip(cmd) && !command_has_input(cmd, LANGUAGE_C) &&
           command_has_matching(cmd, OPT_STD, "*++1[14y] *++0x") &&
           hip_release(cmd) >= FIRST_HIP_WITH_NARROW_FLOATS &&
           command_sources_mention(cmd, "hip_fp4 hip_fp6 hip_ext_ocp");
}

static bool option_may_be_too_old(struct command *cmd)
{
    return command_has(cmd, OPT_STD) && (is_too_old_for_sources(cmd) || is_too_old_for_narrow_floats(cmd));
}

static bool needs_newer_std(const char *path, const char *text, void *is_stated)
{
    return strstr(path, "rocprim/") && strstr(text, *(bool *)is_stated ? COMPLAINT : "std::enable_if_t");
}

static bool surely_needs_newer_std(struct command *cmd)
{
    bool is_stated = standards_of(cmd).is_stated;
    struct source_search search = {.test = needs_newer_std, .context = &is_stated, .only_certain = true};
    return command_search_sources(cmd, &search) == REACH_YES;
}

static void raise_std(struct command *cmd)
{
    struct standards standards = standards_of(cmd);
    if (standards.needed_year <= standards.year)
        return;
    const char *flag = format("-std=%s%lu", standards.dialect, standards.needed_year);
    bool is_given = command_has(cmd, OPT_STD);
    command_because(cmd, "The installed %s needs C++%lu, and %s %s%02lu.", standards.header,
                    standards.needed_year, is_given ? "the command asks for" : "the compiler's default is",
                    standards.dialect, standards.year);
    if (is_given)
        command_insert(cmd, command_drop_option(cmd, cmd->outline.last[OPT_STD] - 1), flag);
    else
        command_add(cmd, "%s", flag);
    /* The other files would otherwise delete with one operator what this one has made with another. */
    if (standards.year < FIRST_WITH_ALIGNED_NEW && standards.needed_year >= FIRST_WITH_ALIGNED_NEW &&
        !command_has_matching(cmd, OPT_OTHER, "-f*aligned-new* -f*aligned-allocation"))
        command_add(cmd, "-fno-aligned-allocation");
}

RULE(std_too_old) = {
    .id = "std-too-old",
    .tools = TOOL_HIP_COMPILERS,
    .could_need = default_may_be_too_old,
    .is_certain = surely_needs_newer_std,
    .apply = raise_std,
    .symptoms = SYMPTOMS(ROCPRIM_ERRORS),
    .reason = "The compiler's default C++ standard is too old for the installed rocPRIM.",
    .cure =
        "Adds the -std that rocPRIM needs, where the command has none and the source uses rocPRIM, hipCUB "
        "or Thrust.",
    .risk =
        "The file is compiled under a newer standard than the others. The error stays if a header that they "
        "may share would read differently. A -std on the command line is left to std-pinned-too-old.",
    .link = "https://github.com/spack/spack/issues/33455",
    .diagnosis.only_if = "The command has no -std.",
};

RULE(std_pinned_too_old) = {
    .id = "std-pinned-too-old",
    .tools = TOOL_HIP_COMPILERS,
    .could_need = option_may_be_too_old,
    .apply = raise_std,
    .symptoms = SYMPTOMS(ROCPRIM_ERRORS, NARROW_FLOAT_ERROR),
    .reason = "The build asks for a C++ standard that the installed rocPRIM refuses, or HIP's header for "
              "4-bit and 6-bit floats.",
    .cure = "Raises the -std to the one that they need, in the same dialect. C++17's aligned operator "
            "new stays off.",
    .risk = "The same as for std-too-old: the file is compiled under a newer standard than the others.",
    .diagnosis.only_if = "The command has a -std.",
};
