#include "command/classify.h"

#include "command/openmp.h"

struct suffix {
    const char *text;
    enum language language;
};

static const struct suffix hipcc_suffixes[] = {
    {"hip", LANGUAGE_HIP}, {"c", LANGUAGE_C},   {"cpp", LANGUAGE_CXX},  {"cxx", LANGUAGE_CXX},
    {"cc", LANGUAGE_CXX},  {"C", LANGUAGE_CXX}, {"cu", LANGUAGE_OTHER}, {"cuh", LANGUAGE_OTHER},
};

static const struct suffix further_clang_suffixes[] = {
    {"hipi", LANGUAGE_HIP}, {"i", LANGUAGE_C},      {"h", LANGUAGE_C},     {"c++", LANGUAGE_CXX},
    {"cp", LANGUAGE_CXX},   {"CPP", LANGUAGE_CXX},  {"CC", LANGUAGE_CXX},  {"CXX", LANGUAGE_CXX},
    {"ii", LANGUAGE_CXX},   {"hpp", LANGUAGE_CXX},  {"hh", LANGUAGE_CXX},  {"hxx", LANGUAGE_CXX},
    {"cppm", LANGUAGE_CXX}, {"cl", LANGUAGE_OTHER}, {"s", LANGUAGE_OTHER}, {"S", LANGUAGE_OTHER},
    {"ll", LANGUAGE_OTHER}, {"bc", LANGUAGE_OTHER}, {"m", LANGUAGE_OTHER}, {"mm", LANGUAGE_OTHER},
};

static enum language by_suffix(const struct suffix *suffixes, size_t count, const char *file)
{
    const char *dot = strrchr(file, '.');
    if (!dot || dot[1] == 'o' || dot[1] == 'a')
        return LANGUAGE_NONE;
    for (size_t i = 0; i < count; i++)
        if (equal(dot + 1, suffixes[i].text))
            return suffixes[i].language;
    return LANGUAGE_NONE;
}

enum language hipcc_language_of(const struct command *cmd, const char *file)
{
    enum language language = by_suffix(hipcc_suffixes, COUNT_OF(hipcc_suffixes), file);
    if (language != LANGUAGE_CXX && language != LANGUAGE_OTHER)
        return language;
    return equal(command_getenv(cmd, "HIP_COMPILE_CXX_AS_HIP"), "0") ? LANGUAGE_NONE : LANGUAGE_HIP;
}

bool hipcc_sees_language(const char *option)
{
    return equal(option, "-x") || equal(option, "-xc") || equal(option, "-xc++") || equal(option, "-xhip");
}

static enum language clang_language_of(const char *file)
{
    enum language language = by_suffix(hipcc_suffixes, COUNT_OF(hipcc_suffixes), file);
    return language ? language : by_suffix(further_clang_suffixes, COUNT_OF(further_clang_suffixes), file);
}

static enum language language_named(const char *name)
{
    if (after_prefix(name, "hip"))
        return LANGUAGE_HIP;
    if (after_prefix(name, "c++"))
        return LANGUAGE_CXX;
    if (equal(name, "c") || after_prefix(name, "c-") || equal(name, "cpp-output"))
        return LANGUAGE_C;
    return equal(name, "none") ? LANGUAGE_NONE : LANGUAGE_OTHER;
}

static enum pass pass_named(const char *name)
{
    return equal(name, "host") ? PASS_HOST : equal(name, "device") ? PASS_DEVICE : PASS_ONE_ARCH;
}

/* The state that earlier arguments leave for later ones. */
struct reading {
    enum language forced;
    bool hipcc_guesses; /* hipcc picks languages by file name, until it sees an -x */
    bool only_inputs;
    enum pass next_pass;
};

static bool is_hidden_from_hipcc(const struct command *cmd, const struct arg *arg)
{
    return cmd->hides_response_files && arg->origin == ORIGIN_RESPONSE_FILE;
}

static void read_input(struct command *cmd, struct arg *arg, const struct reading *reading)
{
    bool hipcc_guesses = reading->hipcc_guesses && !is_hidden_from_hipcc(cmd, arg);
    enum language language = hipcc_guesses ? hipcc_language_of(cmd, arg->text) : LANGUAGE_NONE;
    /* After -fopenmp-targets=, hipcc leaves C++ files as they are. */
    if (command_has(cmd, OPT_OPENMP_TARGETS) && hipcc_guesses &&
        after_prefix(cmd->args[cmd->outline.first[OPT_OPENMP_TARGETS] - 1].text, "-f") &&
        clang_language_of(arg->text) == LANGUAGE_CXX)
        language = LANGUAGE_NONE;
    if (!language)
        language = reading->forced;
    if (!language && cmd->tool != TOOL_LLD)
        language = equal(arg->text, "-") ? LANGUAGE_C : clang_language_of(arg->text);
    arg->role = ROLE_INPUT;
    arg->language = (uint8_t)language;
    cmd->outline.languages |= 1U << language;
}

static void read_option(struct command *cmd, size_t index, struct reading *reading)
{
    struct arg *arg = &cmd->args[index];
    struct option_match match = cmd->tool == TOOL_LLD ? linker_option(arg->text) : compiler_option(arg->text);
    arg->role = ROLE_OPTION;
    arg->option = match.option;
    arg->values = match.values;
    arg->name_length = match.name_length;
    if (!cmd->outline.first[match.option])
        cmd->outline.first[match.option] = (uint32_t)index + 1;
    cmd->outline.last[match.option] = (uint32_t)index + 1;
    cmd->outline.lacks_value |= match.values && (index + 1 == cmd->argc || index + 1 == cmd->count);

    if (match.option == OPT_XARCH) {
        reading->next_pass = pass_named(arg->text + match.name_length);
        arg->values = 0;
    } else if (match.option == OPT_LANGUAGE) {
        reading->forced = language_named(command_value(cmd, index));
        reading->hipcc_guesses &= !hipcc_sees_language(arg->text) || is_hidden_from_hipcc(cmd, arg);
    } else if (match.option == OPT_END_OF_OPTIONS) {
        reading->only_inputs = true;
    }
}

static enum stage stage_of(const struct command *cmd)
{
    const char *flavor = command_last_value(cmd, OPT_LLD_FLAVOR);
    if (cmd->tool == TOOL_HIPRTC)
        return STAGE_COMPILE;
    if (!(cmd->tool & (TOOL_COMPILERS | TOOL_LLD)) || command_has(cmd, OPT_PROBE) ||
        (flavor && !equal(flavor, "gnu")))
        return STAGE_PROBE;
    if (!cmd->outline.languages && !command_has(cmd, OPT_LIBRARY))
        return STAGE_PROBE;
    if (command_has(cmd, OPT_PREPROCESS) || command_has(cmd, OPT_DEPENDENCIES_ONLY))
        return STAGE_PREPROCESS;
    bool stops_early = command_has(cmd, OPT_COMPILE) || command_has(cmd, OPT_ASSEMBLY) ||
                       command_has(cmd, OPT_SYNTAX_ONLY) || command_has(cmd, OPT_GENCO);
    return stops_early ? STAGE_COMPILE : STAGE_LINK;
}

/* Wherever --hipstdpar is on the line, clang compiles C and C++ as HIP. */
static void read_as_hip(struct command *cmd)
{
    cmd->outline.languages = 0;
    for (struct arg *arg = cmd->args; arg < cmd->args + cmd->count; arg++) {
        if (arg->language == LANGUAGE_C || arg->language == LANGUAGE_CXX)
            arg->language = LANGUAGE_HIP;
        if (arg->role == ROLE_INPUT)
            cmd->outline.languages |= 1U << arg->language;
    }
}

void classify(struct command *cmd)
{
    struct reading reading = {.hipcc_guesses = cmd->tool == TOOL_HIPCC};
    cmd->outline = (struct outline){0};
    for (size_t i = 0; i < cmd->count; i++) {
        struct arg *arg = &cmd->args[i];
        bool is_value = i > 0 && arg[-1].values;
        arg->option = arg->values = arg->name_length = arg->language = 0;
        arg->pass = is_value ? arg[-1].pass : (uint8_t)reading.next_pass;
        reading.next_pass = PASS_ALL;
        if (is_value)
            arg->role = ROLE_VALUE;
        else if (arg->text[0] == '-' && arg->text[1] && !reading.only_inputs)
            read_option(cmd, i, &reading);
        else if (arg->text[0])
            read_input(cmd, arg, &reading);
        else
            arg->role = ROLE_OPTION; /* clang skips an empty argument */
    }
    if (command_has(cmd, OPT_STDPAR) && cmd->tool & TOOL_HIP_COMPILERS)
        read_as_hip(cmd);
    cmd->outline.stage = stage_of(cmd);
}

bool command_has_input(const struct command *cmd, enum language language)
{
    return cmd->outline.languages & 1U << language;
}

bool command_compiles_source(const struct command *cmd)
{
    return cmd->outline.languages & ~(1U << LANGUAGE_NONE);
}

bool command_compiles_hip(const struct command *cmd)
{
    return cmd->tool & TOOL_HIP_COMPILERS && command_has_input(cmd, LANGUAGE_HIP);
}

bool command_concerns_hip(const struct command *cmd)
{
    if (cmd->tool == TOOL_HIPCC || command_compiles_hip(cmd) || command_has(cmd, OPT_HIP_LINK) ||
        command_has(cmd, OPT_AMDGPU_TARGET) || command_has(cmd, OPT_STDPAR) ||
        (command_has(cmd, OPT_OPENMP_TARGETS) && command_offloads_openmp(cmd)))
        return true;
    for_each_option (i, cmd, OPT_OFFLOAD_ARCH)
        if (strcasestr(command_value(cmd, i), "gfx"))
            return true;
    return false;
}

/* Of the options that choose passes, the last one counts. */
static bool has_only(const struct command *cmd, enum option pass)
{
    static const enum option choices[] = {OPT_HOST_ONLY, OPT_DEVICE_ONLY, OPT_GENCO, OPT_HOST_AND_DEVICE};
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        if (command_has_flag(cmd, choices[i], pass))
            return false;
    return command_has(cmd, pass);
}

bool command_has_device_pass(const struct command *cmd)
{
    return command_compiles_hip(cmd) && !has_only(cmd, OPT_HOST_ONLY);
}

bool command_links_hip(const struct command *cmd)
{
    return cmd->outline.stage == STAGE_LINK &&
           (cmd->tool == TOOL_HIPCC ||
            (cmd->tool == TOOL_CLANG && (command_has(cmd, OPT_HIP_LINK) || command_has(cmd, OPT_STDPAR))));
}

bool command_links_device_code(const struct command *cmd)
{
    return command_links_hip(cmd) && command_has_flag(cmd, OPT_RDC, OPT_NO_RDC);
}

bool command_takes_archs(const struct command *cmd)
{
    return command_compiles_hip(cmd) || command_links_device_code(cmd) || command_takes_openmp_archs(cmd);
}

bool command_checks_archs(const struct command *cmd)
{
    return command_compiles_hip(cmd) || command_links_hip(cmd) || command_offloads_openmp(cmd);
}

bool command_emits_device_code(const struct command *cmd)
{
    bool emits = cmd->outline.stage >= STAGE_COMPILE && !command_has(cmd, OPT_SYNTAX_ONLY);
    return emits && (command_has_device_pass(cmd) || command_links_device_code(cmd));
}

bool command_defers_device_link(const struct command *cmd)
{
    return cmd->outline.stage == STAGE_COMPILE &&
           (command_has_flag(cmd, OPT_RDC, OPT_NO_RDC) || command_has(cmd, OPT_EMIT_LLVM) ||
            command_has(cmd, OPT_ASSEMBLY));
}

static bool reads_hip_from_stdin(const struct command *cmd)
{
    for (size_t i = 0; i < cmd->count; i++)
        if (cmd->args[i].language == LANGUAGE_HIP && equal(cmd->args[i].text, "-"))
            return true;
    return false;
}

bool command_takes_one_arch(const struct command *cmd)
{
    if (reads_hip_from_stdin(cmd))
        return true;
    bool device_only = has_only(cmd, OPT_DEVICE_ONLY) || has_only(cmd, OPT_GENCO);
    if (!device_only || !command_has(cmd, OPT_OUTPUT) ||
        command_has_flag(cmd, OPT_BUNDLE_OUTPUT, OPT_NO_BUNDLE_OUTPUT))
        return false;
    return command_defers_device_link(cmd) || command_has(cmd, OPT_NO_BUNDLE_OUTPUT) ||
           command_has_matching(cmd, OPT_OTHER, "-fhip-emit-relocatable -emit-ast --precompile --analyze") ||
           cmd->outline.stage == STAGE_PREPROCESS;
}
