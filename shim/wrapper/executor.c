#include "wrapper/executor.h"

#include "config/settings.h"
#include "store/cache_trim.h"
#include "wrapper/fast/fast.h"
#include "wrapper/runner.h"

/* Planning may have added to the cache, and after an exec nobody is left to keep that within its limit. */
static void trim_cache(const struct plan *plan)
{
    if (plan->cmd)
        cache_trim_if_grown(&plan->env, plan->cmd->settings->cache_size);
}

__attribute__((noreturn)) static void exec_tool(const struct plan *plan)
{
    trim_cache(plan);
    exec_or_fail(&plan->argv, &plan->env);
}

static struct process_result run_tool(const struct plan *plan)
{
    trim_cache(plan);
    return runner_run(CHILD_CAPTURED, &plan->argv, &plan->env);
}

static struct process_result run_jobs(struct plan *plan)
{
    trim_cache(plan);
    return fast_run(plan);
}

struct executor executor = {.exec = exec_tool, .run = run_tool, .run_fast = run_jobs};
