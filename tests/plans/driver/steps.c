#include "steps.h"

#include "base/environment.h"
#include "base/files.h"
#include "config/settings.h"
#include "engine/rtc_call.h"
#include "rules/built_in.h"
#include "toolchain/toolchain.h"

#include <stdlib.h>

/* The case's RTC_ variables describe hipRTC and the program that it is given. */
static struct rtc_device current_device(const struct hiprtc *hiprtc)
{
    (void)hiprtc;
    return (struct rtc_device){getenv("RTC_GPU"), !getenv("RTC_MISSES_GPU")};
}

static struct strings known_processors(const struct hiprtc *hiprtc)
{
    (void)hiprtc;
    return text_split("gfx908 gfx90a gfx1030", " ");
}

static bool knows_arch(const struct hiprtc *hiprtc, const char *id)
{
    struct strings known = known_processors(hiprtc);
    return strings_has(&known, id) || matches_any(id, "gfx90[8a]:*");
}

static const char *clang_headers(const struct hiprtc *hiprtc, const struct strings *env)
{
    (void)hiprtc;
    return env_get(env, "RTC_CLANG_HEADERS");
}

static unsigned faults_shown(void)
{
    static const char *const names[] = {"names", "headers", "int64", "device-library", "narrowing"};
    unsigned faults = 0;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        faults |= (unsigned)equal(getenv("RTC_FAULT"), names[i]) << i;
    return faults;
}

/* The orders become variables, where a case can see them. */
static void show_orders(struct rtc_call *call)
{
    const struct rtc_orders *orders = &call->orders;
    env_set(&call->cmd.env, "RTC_NAMES",
            orders->own_name_lookup     ? "own-lookup"
            : orders->names_as_in_nvrtc ? "as-in-nvrtc"
                                        : "as-given");
    env_set(&call->cmd.env, "RTC_PROGRAM", orders->fresh_program ? "fresh" : "same");
    env_set(&call->cmd.env, "RTC_REFUSAL", orders->refusal ? orders->refusal : "none");
}

static const struct plan *rtc_plan(const char *const *options, const struct strings *env, const char *failure)
{
    static const struct rtc_queries queries = {current_device, knows_arch, known_processors, clang_headers};
    struct buffer source = {0};
    read_file("k.hip", 1 << 20, &source);
    struct rtc_call *call = alloc(sizeof *call);
    *call = (struct rtc_call){
        .cmd = *command_read(TOOL_HIPRTC, "hiprtc", "libhiprtc.so", options, env,
                             settings_load(&built_in_rules, env)),
        .ask = &queries,
        .source = buffer_text(&source),
        .faults = faults_shown(),
        .compiled_before = getenv("RTC_COMPILED_BEFORE"),
        .repeated_name = getenv("RTC_REPEATED_NAME"),
    };
    call->cmd.opaque = false;
    call->cmd.failure = failure;
    call->cmd.toolchain = alloc(sizeof(struct toolchain));
    call->plan = plan_make(&call->cmd, NULL);
    show_orders(call);
    return call->plan;
}

static const struct plan *setup_plan(const char *program, const char *const *argv, const struct strings *env)
{
    struct plan *plan = alloc(sizeof *plan);
    plan->cmd =
        command_read(TOOL_BUILD, base_name(program), program, argv, env, settings_load(&built_in_rules, env));
    engine_run_phases(plan->cmd, PHASE_ENVIRONMENT, PHASE_ENVIRONMENT);
    return plan;
}

bool is_step(const struct strings *command)
{
    return equal(command->items[0], "hiprtc") || (equal(command->items[0], "setup") && command->count > 1);
}

const struct plan *step_plan(const struct strings *command, const char *failure)
{
    struct strings env = env_current();
    return equal(command->items[0], "hiprtc") ? rtc_plan(command->items + 1, &env, failure)
                                              : setup_plan(command->items[1], command->items + 2, &env);
}
