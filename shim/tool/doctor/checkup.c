#include "tool/doctor/checkup.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/message.h"
#include "engine/engine.h"
#include "rules/built_in.h"
#include "store/toolkit_layout.h"
#include "tool/activation/activation.h"
#include "toolchain/enumerator.h"
#include "toolchain/overlay_variables.h"
#include "wrapper/runner.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#define FALLBACK_ARCH "gfx90a"

static void add_problem(struct checkup *checkup, struct problem found)
{
    struct problem *problem = alloc(sizeof *problem);
    *problem = found;
    DL_APPEND(checkup->problems, problem);
}

void checkup_add_error(struct checkup *checkup, const char *text, const char *fix)
{
    add_problem(checkup, (struct problem){.is_error = true, .text = text, .fix = fix});
}

void checkup_add_warning(struct checkup *checkup, const char *text, const char *fix)
{
    add_problem(checkup, (struct problem){.text = text, .fix = fix});
}

bool checkup_has_error(const struct checkup *checkup)
{
    const struct problem *problem;
    LL_SEARCH_SCALAR(checkup->problems, problem, is_error, true);
    return problem;
}

struct strings checkup_archs(const struct checkup *checkup)
{
    return checkup->wanted.ids.count ? checkup->wanted.ids : text_split(FALLBACK_ARCH, " ");
}

const char *checkup_write(const struct checkup *checkup, const char *name, const char *text)
{
    const char *path = path_join(checkup->dir, name);
    FILE *file = fopen(path, "we");
    if (!file || fputs(text, file) < 0 || fclose(file) != 0)
        fail(EXIT_USAGE, "cannot write %s: %s", path, strerror(errno));
    return path;
}

const struct settings *checkup_default_settings(const struct checkup *checkup)
{
    struct settings *defaults = alloc(sizeof *defaults);
    *defaults = *checkup->settings;
    defaults->mode = MODE_FIX;
    defaults->policy = POLICY_FILL;
    defaults->switches = NULL;
    return defaults;
}

struct command *checkup_rewrite(const struct checkup *checkup, const struct settings *settings,
                                const char *real, const struct strings *arguments)
{
    struct strings env = strings_of(checkup->activated.items);
    env_use_real_rocm(&env);
    const char *name = base_name(real);
    struct command *cmd = command_read(tool_named(name), name, real, arguments->items, &env, settings);
    engine_rewrite(cmd, NULL);
    return cmd;
}

struct process_result run_as_a_build(const struct strings *argv, const struct strings *env, int seconds)
{
    struct strings words = strings_of((const char *[]){"/bin/sh", "-c", "exec \"$@\"", "sh", NULL});
    struct strings unlogged = strings_of(env->items);
    strings_append(&words, argv->items);
    env_set(&unlogged, "HIPSHIM_LOG", "off");
    return process_run(&words, &unlogged, seconds);
}

const char *checkup_compiler(const struct checkup *checkup)
{
    return checkup->rocm.hipcc ? checkup->rocm.hipcc : checkup->rocm.clang;
}

const char *checkup_install_line(const struct checkup *checkup, const char *debian, const char *amd)
{
    bool is_amds = checkup->rocm.root && !equal(checkup->rocm.root, "/usr");
    return format("apt-get install %s%s", is_amds ? amd : debian,
                  env_which(&checkup->env, "apt-get") ? "" : "  # or this system's package of the same");
}

static void activate(struct checkup *checkup)
{
    static struct catcher catcher;
    checkup->activated = strings_of(checkup->env.items);
    if (setjmp(catcher.resume)) {
        checkup_add_error(checkup, format("The shim cannot be activated: %s", catcher.message),
                          "export XDG_CACHE_HOME=\"$(mktemp -d)\"");
        return;
    }
    fail_into(&catcher);
    checkup->activated = activated_environment(&checkup->env, 0);
    fail_into(NULL);
}

static void check_settings(struct checkup *checkup)
{
    enum mode mode = checkup->settings->mode;
    if (mode != MODE_FIX)
        checkup_add_warning(checkup, format("The mode is %s, so no rule cures anything.", mode_names[mode]),
                            "export HIPSHIM_MODE=fix");
    if (!checkup->wanted.ids.count)
        checkup_add_warning(checkup,
                            "No arch is set and there is no GPU, so a build that names none gets gfx803 or "
                            "gfx906, or fails. The trial used " FALLBACK_ARCH ".",
                            "export HIPSHIM_ARCH=" FALLBACK_ARCH "  # with the archs of your GPUs");
}

static void check_toolchain(struct checkup *checkup, void (*announce)(const char *step))
{
    const char *parent = env_get(&checkup->env, "TMPDIR") ? env_get(&checkup->env, "TMPDIR") : P_tmpdir;
    checkup->dir = runner_make_temp_dir(&checkup->env, "hipshim-doctor");
    if (!checkup->dir) {
        checkup_add_error(checkup, format("Compilers cannot write to %s: %s.", parent, strerror(errno)),
                          "export TMPDIR=\"$HOME\"");
        return;
    }
    struct strings compiler = strings_of((const char *[]){checkup_compiler(checkup), NULL});
    if (!reaches_shim(&checkup->activated, &compiler))
        checkup_add_error(checkup,
                          format("Even under `hipshim run`, %s does not reach the shim.", compiler.items[0]),
                          "hipshim attach  # or reinstall hipshim, if its preloaded library is missing");
    announce("Asking the rules about sample commands");
    find_needs(checkup);
    for_each_string (arch, checkup_archs(checkup)) {
        announce(format("Building a kernel for %s", arch));
        try_arch(checkup, arch);
    }
}

struct checkup *checkup_run(bool checks_cuda, void (*announce)(const char *step))
{
    struct checkup *checkup = alloc(sizeof *checkup);
    checkup->env = env_current();
    checkup->settings = settings_load(&built_in_rules, &checkup->env);
    announce("Looking for ROCm");
    checkup->rocm = rocm_find(&checkup->env);
    checkup->wanted = rocm_wanted_archs(checkup->rocm.root, checkup->settings, &checkup->env);
    activate(checkup);
    find_components(checkup);
    if (!checkup_compiler(checkup))
        checkup_add_error(checkup, "There is no ROCm: no hipcc on PATH, below ROCM_PATH or in /opt/rocm.",
                          "apt-get install hipcc  # or, for a ROCm elsewhere: export ROCM_PATH=/its/root");
    if (!checkup_has_error(checkup))
        check_toolchain(checkup, announce);
    if ((checks_cuda || env_get(&checkup->env, TOOLKIT_VARIABLE)) && !checkup_has_error(checkup)) {
        announce("Building a CUDA program");
        try_cuda(checkup);
    }
    check_settings(checkup);
    announce("Running the tools that build systems would find");
    find_clients(checkup);
    if (checkup->dir)
        runner_remove_temp_dir(checkup->dir);
    check_caches(checkup);
    check_attachment(checkup);
    check_log(checkup);
    return checkup;
}
