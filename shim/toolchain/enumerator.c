#include "toolchain/enumerator.h"

#include "base/environment.h"
#include "base/files.h"
#include "command/target_id.h"
#include "toolchain/overlay_variables.h"
#include "toolchain/toolchain.h"

#define DECIDING_VARIABLES "ROCM_* ROCR_* HSA_* HIP_* CUDA_VISIBLE_DEVICES=* GPU_DEVICE_ORDINAL=*"

struct search {
    struct strings argv, env;
    const char *enumerator, *list;
};

const char *enumerator_in(const char *root)
{
    return root ? path_join(root, "bin/" ENUMERATOR) : NULL;
}

static const char *beside(const char *program, const char *name)
{
    const char *file = real_path(program);
    return file ? path_join(dir_name(file), name) : NULL;
}

/* No file shows every change of the hardware, so the answer is kept for a minute only. */
static const char *ask(struct query *query, const void *context)
{
    const struct search *search = context;
    query->fact.expires_soon = true;
    fact_depends_on(&query->fact, search->argv.items[0]);
    fact_depends_on(&query->fact, search->enumerator);
    fact_depends_on(&query->fact, search->list);
    fact_depends_on(&query->fact, search->enumerator ? beside(search->enumerator, "rocminfo") : NULL);
    struct strings ids = {0};
    for_each_string (word, text_split(query_run(query, &search->argv, &search->env).out.data, " \r\n\"")) {
        const char *option = after_prefix(word, "--offload-arch="), *id = option ? option : word;
        if (after_prefix(id, "gfx") && !target_is_placeholder(id) && !strings_has(&ids, id))
            strings_add(&ids, id);
    }
    return strings_join(&ids, ",");
}

/* ARGV is the enumerator's command, or that of a hipcc which runs it. */
static struct wanted_archs found_by(const struct command *cmd, struct strings argv, const char *enumerator)
{
    struct search search = {.argv = argv, .env = probe_environment(cmd), .enumerator = enumerator};
    env_set(&search.env, "HIPCC_VERBOSE", cmd->tool == TOOL_HIPCC ? "1" : NULL);
    /* Set and empty, it keeps hipcc from looking. */
    if (equal(env_lookup(&cmd->env, HIPCC_ARCH_VARIABLE), ""))
        env_set(&search.env, HIPCC_ARCH_VARIABLE, "");
    if (is_own_target_list(env_get(&search.env, "ROCM_TARGET_LST")))
        env_set(&search.env, "ROCM_TARGET_LST", NULL);
    const char *named = env_get(&search.env, "ROCM_TARGET_LST");
    search.list = named ? absolute_path(named) : enumerator ? beside(enumerator, "target.lst") : NULL;

    struct strings gpus = gpus_present();
    struct query query = query_named(cmd, "found-archs");
    fact_key(&query.fact, strings_join(&argv, " "));
    fact_key(&query.fact, strings_join(&gpus, " "));
    fact_key(&query.fact, search.list);
    fact_key(&query.fact, env_lookup(&search.env, HIPCC_ARCH_VARIABLE));
    for_each_string (entry, search.env)
        if (strchr("RHCG", *entry) && matches_any(entry, DECIDING_VARIABLES))
            fact_key(&query.fact, entry);
    const char *answer = query_result(&query, ask, &search);

    struct wanted_archs found = {.ids = text_split(answer, ","), .is_unknown = !answer};
    found.listed = found.ids;
    if (found.ids.count)
        found.source =
            same_archs(&found.ids, &gpus) && !path_exists(search.list) ? GPU_SOURCE : ENUMERATOR_SOURCE;
    return found;
}

static struct wanted_archs found_by_enumerator(const struct command *cmd, const char *program)
{
    if (!is_program(program))
        return (struct wanted_archs){0};
    return found_by(cmd, strings_of(ARGS(absolute_path(program), "-t", "GPU")), absolute_path(program));
}

struct wanted_archs command_found_archs(struct command *cmd)
{
    const struct toolchain *toolchain = toolchain_of(cmd);
    if (cmd->tool != TOOL_HIPCC)
        return found_by_enumerator(cmd, enumerator_in(toolchain->root));
    if (!toolchain->clang)
        return (struct wanted_archs){0};
    struct strings argv = strings_of(ARGS(absolute_path(cmd->real), "-###", "-fsyntax-only", "-nogpulib",
                                          "-nogpuinc", "-x", "hip", "/dev/null"));
    if (command_has(cmd, OPT_ROCM_PATH))
        strings_add(&argv, format("--rocm-path=%s", toolchain->root ? toolchain->root : ""));
    return found_by(cmd, argv, enumerator_in(toolchain->root));
}

static bool outranks_found(const struct wanted_archs *wanted, const struct settings *settings)
{
    return equal(wanted->source, settings->archs_place) || equal(wanted->source, HIPCC_ARCH_VARIABLE);
}

struct wanted_archs command_wanted_archs(struct command *cmd)
{
    struct wanted_archs wanted = wanted_archs(cmd->settings, &cmd->env);
    if (outranks_found(&wanted, cmd->settings))
        return wanted;
    struct wanted_archs found = command_found_archs(cmd);
    return found.ids.count || found.is_unknown ? found : wanted;
}

struct wanted_archs enumerator_archs_of(const char *program, const struct settings *settings,
                                        const struct strings *env)
{
    return found_by_enumerator(command_read(TOOL_BUILD, ENUMERATOR, program, ARGS(NULL), env, settings),
                               program);
}

struct wanted_archs rocm_wanted_archs(const char *root, const struct settings *settings,
                                      const struct strings *env)
{
    struct wanted_archs wanted = wanted_archs(settings, env);
    if (outranks_found(&wanted, settings))
        return wanted;
    struct wanted_archs found = enumerator_archs_of(enumerator_in(root), settings, env);
    return found.ids.count ? found : wanted;
}
