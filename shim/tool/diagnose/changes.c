#include "tool/diagnose/changes.h"

#include "base/files.h"
#include "base/hashtable.h"
#include "command/classify.h"
#include "config/settings.h"
#include "inspect/archs.h"
#include "inspect/sources/front_end.h"
#include "tool/diagnose/safe_options.h"
#include "toolchain/toolchain.h"

#include <stdlib.h>

#define ROCM_VARIABLES                                                                                       \
    "ROCM_PATH ROCM_HOME HIP_PATH HIP_CLANG_PATH HIP_DEVICE_LIB_PATH DEVICE_LIB_PATH HIP_PLATFORM "          \
    "HIP_COMPILER HIP_RUNTIME HIP_ROCCLR_HOME HIP_LIB_PATH HSA_PATH"

enum {
    USUAL_STANDARD = 17
};

struct listing {
    struct command *cmd;
    struct trial_change *changes;
};

static struct trial_change *add_change(struct listing *listing, const char *title, const char *config,
                                       const char *risk)
{
    struct trial_change *change = alloc(sizeof *change);
    *change = (struct trial_change){.title = title, .config = config, .risk = risk};
    LL_APPEND(listing->changes, change);
    return change;
}

/* LINES are its conditions and actions. */
static struct trial_change *add_site_rule(struct listing *listing, const char *id, const char *title,
                                          const char *lines, const char *risk)
{
    const struct command *cmd = listing->cmd;
    const char *tool = cmd->tool == TOOL_HOST_CC   ? "tool = cc\n"
                       : command_concerns_hip(cmd) ? ""
                                                   : "tool = clang\n";
    return add_change(
        listing, title,
        format("[rule %s]\nreason = The build passes only with %s.\n%s%s\n", id, title, tool, lines), risk);
}

/* A condition that holds for this source alone, if its name can be written as a pattern. */
static const char *for_this_source(const struct command *cmd)
{
    size_t index = command_find_source(cmd, 0);
    const char *name = index < cmd->count ? base_name(cmd->args[index].text) : "";
    return is_inert_for_shell(name) && !strchr(name, ',') ? format("argument = %s */%s\n", name, name) : "";
}

static void add_opt_in_rules(struct listing *listing)
{
    const struct settings *settings = listing->cmd->settings;
    for (size_t i = 0; i < settings->registry.count; i++) {
        const struct rule *rule = settings->registry.rules[i];
        if (rule->opt_in && !rule_is_on(settings, rule) && rule->tools & listing->cmd->tool)
            add_change(listing, format("the rule %s", rule->id), format("[hipshim]\nenable = %s\n", rule->id),
                       rule->risk);
    }
}

/* The nearest come first. 2b is the name of C++23 that every supported compiler knows. */
static void add_standards(struct listing *listing)
{
    static const struct {
        int year;
        const char *name;
    } standards[] = {{14, "14"}, {17, "17"}, {20, "20"}, {23, "2b"}};
    const char *given = command_last_value(listing->cmd, OPT_STD), *name = given ? strrchr(given, '+') : NULL;
    int year = !name                              ? 0
               : name[1] == '2' && name[2] >= 'a' ? 20 + 3 * (name[2] - 'a')
                                                  : (int)strtol(name + 1, NULL, 10) % 98;
    for (int distance = 0; distance <= USUAL_STANDARD + 9; distance++)
        for (size_t i = 0; i < COUNT_OF(standards); i++) {
            if (standards[i].year == year ||
                abs(standards[i].year - (given ? year : USUAL_STANDARD)) != distance)
                continue;
            const char *flag =
                format("-std=%s++%s", given && after_prefix(given, "c++") ? "c" : "gnu", standards[i].name);
            add_site_rule(
                listing, "other-standard", flag,
                format("language = hip, c++\ndrop = -std=* --std=*\nadd = %s", flag),
                "A header can read differently under another standard, so every file that shares it, the "
                "host compiler's too, must get the same one.")
                ->group = "standard";
        }
}

static void add_other_gccs(struct listing *listing)
{
    const char *used = toolchain_of(listing->cmd)->gcc_dir;
    for_each_string (start_file, dir_glob("/usr/lib/gcc", "*/*/crtbegin.o")) {
        const char *dir = dir_name(start_file);
        if (!same_file(dir, used) && is_dir(path_join("/usr/include/c++", base_name(dir))) &&
            is_inert_for_shell(dir))
            add_site_rule(
                listing, "other-gcc", format("the C++ library of GCC %s", base_name(dir)),
                format("drop = --gcc-install-dir=* --gcc-toolchain=*\nadd = --gcc-install-dir=%s", dir),
                "Objects that were compiled with a newer libstdc++ may not link with this one, and "
                "classes of a standard that it had not finished can differ.")
                ->group = "gcc";
    }
}

static void add_hip_language(struct listing *listing)
{
    const struct command *cmd = listing->cmd;
    const char *source = for_this_source(cmd), *patterns = after_prefix(source, "argument = ");
    if (!patterns)
        return;
    add_change(
        listing, "-x hip",
        format(
            "[rule compile-as-hip]\nreason = The source passes only as HIP.\ntool = %s\nphase = environment\n"
            "%sdrop = -x <*>\nreplace = %s => -x hip {match}\n%s",
            cmd->tool == TOOL_HOST_CC ? "cc" : "hipcc, clang", source, text_trim(patterns),
            cmd->tool == TOOL_HOST_CC ? "\n[hipshim]\nenable = gcc-given-hip\n" : ""),
        "The file is compiled for the GPUs too, sees HIP's macros, and needs the HIP runtime in its link.");
}

static void add_single_archs(struct listing *listing)
{
    struct strings archs = command_archs(listing->cmd);
    for_each_string (arch, archs.count > 1 ? archs : (struct strings){0})
        if (is_inert_for_shell(arch))
            add_site_rule(
                listing, "one-arch", format("the arch %s alone", arch),
                format("drop = --offload-arch=* --amdgpu-target=* --cuda-gpu-arch=*\nadd = --offload-arch=%s",
                       arch),
                "The product has no code for the other archs, and fails on those GPUs.");
}

static void add_unset_variables(struct listing *listing)
{
    struct strings names = {0};
    for_each_string (name, text_split(ROCM_VARIABLES, " "))
        if (command_getenv(listing->cmd, name))
            strings_add(&names, name);
    if (names.count)
        add_site_rule(listing, "no-rocm-variables", format("%s unset", strings_join(&names, ", ")),
                      format("phase = environment\nunsetenv = %s", strings_join(&names, " ")),
                      "The compiler takes the ROCm that it finds by itself, which may be another than the "
                      "build system's.");
}

struct trial_change *changes_to_try(struct command *cmd)
{
    struct listing listing = {.cmd = cmd};
    bool is_hip = cmd->tool != TOOL_HOST_CC && command_compiles_hip(cmd),
         is_cxx = command_has_input(cmd, LANGUAGE_CXX);
    add_opt_in_rules(&listing);
    if (is_hip || is_cxx)
        add_standards(&listing);
    if (is_hip && command_has_device_pass(cmd))
        add_site_rule(&listing, "device-o1", "-O1 for device code",
                      format("stage = device\n%sadd = -Xarch_device --optimize=1", for_this_source(cmd)),
                      "This file's kernels are harder to debug than at -O0, and can be slower than at -O3.");
    if (cmd->tool != TOOL_HOST_CC)
        add_other_gccs(&listing);
    if (!is_hip && command_compiles_source(cmd) && !command_has_input(cmd, LANGUAGE_C))
        add_hip_language(&listing);
    add_single_archs(&listing);
    if (cmd->tool != TOOL_HOST_CC)
        add_unset_variables(&listing);
    return listing.changes;
}
