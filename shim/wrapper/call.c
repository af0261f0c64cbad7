#include "wrapper/call.h"

#include "base/message.h"
#include "wrapper/cache_in_front.h"
#include "wrapper/drivers.h"
#include "wrapper/entry/stale_overlay.h"
#include "wrapper/entry/tool_environment.h"
#include "wrapper/executor.h"
#include "wrapper/planning.h"
#include "wrapper/run_loop.h"

static struct call resolve(const struct request *request)
{
    const char *name = request->tool.name;
    if (chain_depth(&request->env) >= CHAIN_DEPTH_LIMIT)
        fail(EXIT_NOT_FOUND, "%s: wrappers have called each other %d times over", name, CHAIN_DEPTH_LIMIT);
    struct resolution found = resolve_tool(&request->tool, &request->env);
    if (found.caches_compiler) {
        struct request swapped = *request;
        swapped.tool = request_as_typed((const char *[]){found.caches_compiler, NULL}).tool;
        swapped.tool.cache = found.masquerade;
        return resolve(&swapped);
    }
    const char *real = found.real ? found.real : supply_driver(request);
    if (!real)
        fail(EXIT_NOT_FOUND, "cannot find the real %s; looked in %s", name,
             strings_join(&found.looked, ", "));
    refuse_stale_overlay(request, real);
    return (struct call){.name = name,
                         .real = real,
                         .masquerade = found.masquerade,
                         .argv = request->argv,
                         .env = tool_environment(request, real)};
}

struct command *call_read(const struct request *request)
{
    struct call call = resolve(request);
    return call_command(&call);
}

struct plan *call_plan(const struct request *request, const char *failure)
{
    struct call call = resolve(request);
    call.is_explained = true;
    return plan_try(&call, failure);
}

/* A host compiler can be a script that runs hipcc, whose rules the shim further up knew nothing of. */
static bool is_handled_above(const struct call *call)
{
    return chain_has_acted(&call->env) ||
           (chain_has(&call->env, MARK_ACTED_ON_HOST_COMMAND) && !command_concerns_hip(call_command(call)));
}

void call_run(const struct request *request)
{
    static struct catcher catcher;
    answer_cache_in_front(request);
    const struct call call = resolve(request);
    /* Turning the shim off works even when its config is broken. */
    if ((shim_is_turned_off(&call.env) && !call.masquerade) || is_handled_above(&call))
        executor.exec(plan_unchanged(&call, MARK_PASSED));

    void *before_reading = alloc_mark();
    if (setjmp(catcher.resume) == 0) {
        fail_into(&catcher);
        run_loop(&call);
    }
    if (catcher.status != EXIT_NO_MEMORY)
        fail(catcher.status, "%s", catcher.message);
    alloc_release(before_reading);
    say("warning: out of memory; the command goes on unchanged");
    executor.exec(plan_unchanged(&call, MARK_ACTED));
}
