/* Runs the tool that each build system would find, to see whether it reaches the shim and works there. */
#include "base/environment.h"
#include "base/files.h"
#include "base/process.h"
#include "tool/doctor/checkup.h"
#include "tool/doctor/lookups.h"
#include "toolchain/chain.h"
#include "toolchain/toolchain.h"

/* Only a shim objects to this mode, and it quotes it. So the answer holds for every way in and every wrapper.
 */
#define PROBE_MODE "doctor-probe"

struct finding {
    struct lookup lookup; /* the first that misses the shim, or else the first of all */
    bool reaches_shim;
};

bool reaches_shim(const struct strings *env, const struct strings *command)
{
    struct strings words = strings_of(command->items), probing = strings_of(env->items);
    /* Without an arch, hipcc would go looking for GPUs. */
    strings_append(&words, ARGS("--version", "--offload-arch=gfx900"));
    env_set(&probing, "HIPSHIM_MODE", PROBE_MODE);
    struct process_result result = run_as_a_build(&words, &probing, PROBE_SECONDS);
    return result.status != 0 && strstr(process_output(&result), PROBE_MODE);
}

static struct finding find_in(const struct strings *env, const struct rocm *rocm, client_lookup *look_up)
{
    struct lookups found = {0};
    look_up(&found, env, rocm);
    for (const struct lookup *lookup = found.items; lookup < found.items + found.count; lookup++)
        if (!lookup->tool || !reaches_shim(env, &lookup->command))
            return (struct finding){*lookup, false};
    return (struct finding){found.items[0], true};
}

/* The trials have built with ROCm's own compiler under `hipshim run`. A client may get another, or another
 * way in. */
static void try_client(struct checkup *checkup, const char *name, const struct lookup *lookup,
                       bool is_activated)
{
    const char *command = format("%d %s", is_activated, strings_join(&lookup->command, " "));
    const char *tried = format("1 %s", checkup_compiler(checkup));
    if (!checkup->dir || checkup_has_error(checkup) || equal(command, tried) ||
        strings_has(&checkup->tried_commands, command))
        return;
    strings_add(&checkup->tried_commands, command);
    const char *error = tool_error(checkup, is_activated ? &checkup->activated : &checkup->env, lookup->tool,
                                   &lookup->command);
    if (!error)
        return;
    const char *text = format("%s runs %s%s, which fails: %s", name, lookup->tool,
                              is_activated ? " under `hipshim run`" : "", error);
    if (lookup->variable)
        checkup_add_error(checkup, text, format("unset %s", lookup->variable));
    else if (is_activated)
        checkup_add_error(checkup, text,
                          format("export HIPCXX=%s  # for CMake; others need ROCM_HOME",
                                 shell_quote(checkup->rocm.clang ? checkup->rocm.clang : "clang++")));
    else
        checkup_add_error(checkup, text,
                          "hipshim setup  # for an outdated overlay; or build under: hipshim run --");
}

/* It misses the shim even under `hipshim run`. */
static void report_unreachable(struct checkup *checkup, const char *name, const struct lookup *lookup)
{
    const char *variable = lookup->variable;
    const struct rocm *rocm = &checkup->rocm;
    bool wants_own_hipcc = !lookup->tool && rocm->root && rocm->clang && !rocm->hipcc &&
                           strings_has(&lookup->command, path_join(rocm->root, "bin/hipcc"));
    if (wants_own_hipcc)
        checkup_add_warning(checkup,
                            format("This ROCm has no hipcc. `hipshim run` answers calls of it, but %s may "
                                   "first check that the file exists.",
                                   name),
                            "hipshim attach");
    else if (variable && !lookup->tool)
        checkup_add_error(checkup,
                          format("%s leads %s to %s, which does not exist.", variable, name,
                                 strings_join(&lookup->command, " ")),
                          format("unset %s", variable));
    else if (variable)
        checkup_add_warning(checkup, format("%s leads %s past the shim.", variable, name),
                            format("unset %s; " ACTIVATION_LINE, variable));
    else if (lookup->tool)
        checkup_add_warning(
            checkup,
            format("%s runs %s, which misses the shim even under `hipshim run`.", name, lookup->tool),
            "hipshim attach");
}

static void report_inactive(struct checkup *checkup, const struct strings *names)
{
    checkup_add_warning(
        checkup,
        format("In this environment the shim is not reached by %s.%s", strings_join(names, ", "),
               checkup->needs_shim_always ? " Even the plainest builds may fail without it." : ""),
        ACTIVATION_LINE "  # or build under: hipshim run --");
}

void find_clients(struct checkup *checkup)
{
    static const struct {
        const char *name, *subject;
        client_lookup *look_up;
    } clients[] = {
        {"PyTorch", "PyTorch", look_up_as_pytorch},
        {"CuPy", "CuPy", look_up_as_cupy},
        {"TVM", "TVM", look_up_as_tvm},
        {"CMake", "CMake", look_up_as_cmake},
        {"spelled-out path", "A build that spells out the path", look_up_spelled_out_path},
    };
    struct strings inactive = {0};
    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        struct finding now = find_in(&checkup->env, &checkup->rocm, clients[i].look_up);
        struct client *client = alloc(sizeof *client);
        *client = (struct client){
            .name = clients[i].name, .tool = now.lookup.tool, .reaches_shim = now.reaches_shim};
        DL_APPEND(checkup->clients, client);
        if (!checkup_compiler(checkup))
            continue;
        struct finding best =
            now.reaches_shim ? now : find_in(&checkup->activated, &checkup->rocm, clients[i].look_up);
        if (best.reaches_shim)
            try_client(checkup, clients[i].subject, &best.lookup, !now.reaches_shim);
        else
            report_unreachable(checkup, clients[i].subject, &best.lookup);
        if (best.reaches_shim && !now.reaches_shim)
            strings_add(&inactive, client->name);
        if (!now.reaches_shim && now.lookup.prefers_pip)
            checkup_add_warning(
                checkup,
                "PyTorch looks for ROCm's pip packages before it looks on PATH, so PATH alone cannot "
                "lead it to the shim.",
                "hipshim attach  # or build under: hipshim run --");
    }
    if (inactive.count)
        report_inactive(checkup, &inactive);
    const char *preload = env_get(&checkup->env, "LD_PRELOAD");
    checkup->preloads_rtc = preload && strstr(preload, "libhipshim-rtc");
}
