/* Each turn runs one plan. Most calls have a single turn, which execs the tool. Otherwise they come in this
 * order:
 *
 *   1. A probe that a rule would change runs bare. If it fails, that is its answer. If not, it may be a real
 *      compile whose messages are hidden, so it goes on.
 *   2. The first try.
 *   3. A retry, for as long as a failure calls for new cures.
 *
 * In fast mode each of these is a fast turn, which is followed by an ordinary one only if it has no result.
 */
#include "wrapper/run_loop.h"

#include "base/message.h"
#include "engine/guard/reading.h"
#include "engine/log.h"
#include "engine/retry.h"
#include "wrapper/build_check.h"
#include "wrapper/executor.h"
#include "wrapper/fast/fast.h"
#include "wrapper/rerun.h"
#include "wrapper/runner.h"

#include <errno.h>
#include <stdlib.h>

struct turn {
    struct plan *plan; /* NULL once the loop is over */
    bool is_fast;
};

struct loop {
    struct plan *bare_probe, *first;
    struct retry retry;
};

static struct turn turn_for(struct plan *plan)
{
    return (struct turn){plan, plan && fast_applies(plan)};
}

static struct plan *start_first_try(struct plan *plan)
{
    command_print_warnings(plan->cmd, NULL);
    if (plan_is_worth_logging(plan))
        log_plan(plan);
    if (plan->refusal)
        fail(EXIT_STRICT, "%s", plan->refusal);
    fail_into(NULL);
    build_check_note(plan);
    return plan;
}

static struct plan *plan_retry(const void *call, const char *failure)
{
    return plan_try(call, failure);
}

/* clang stops after 20 errors. Once a cure has helped and that happens again, a query finds the rest at once.
 * Raising the limit of the tries themselves would change what the user is shown. */
static const char *errors_of(const struct plan *failed, const struct process_result *result)
{
    const char *shown = process_output(result);
    if (failed->try_number == 1 || !strstr(shown, "too many errors emitted"))
        return shown;
    return format("%s%s", shown, reading_of_all_errors(failed->cmd));
}

/* Audit and strict mode log the retry, and do not make it. */
static struct plan *start_retry(struct loop *loop, const struct plan *failed,
                                const struct process_result *result)
{
    struct plan *next = retry_after(&loop->retry, failed, errors_of(failed, result));
    if (!next)
        return NULL;
    next->try_number = failed->try_number + 1;
    next->previous_status = result->status;
    if (failed == loop->first && !plan_is_worth_logging(failed))
        log_plan(failed);
    log_plan(next);
    return next->makes_changes ? next : NULL;
}

static struct turn turn_after(struct loop *loop, struct turn turn, const struct process_result *result)
{
    if (result->unknown)
        return (struct turn){turn.plan, .is_fast = false};
    if (turn.plan == loop->bare_probe && result->status == 0)
        return turn_for(start_first_try(loop->first));
    if (turn.plan == loop->bare_probe)
        log_plan(turn.plan);
    else if (result->status != 0 && !result->signal && turn.plan->try_number)
        return turn_for(start_retry(loop, turn.plan, result));
    return turn_for(NULL);
}

static bool is_surely_last(const struct loop *loop, struct turn turn)
{
    if (turn.is_fast)
        return false;
    return turn.plan == loop->bare_probe ? !rerun_is_possible(turn.plan->cmd) : !turn.plan->try_number;
}

static struct process_result run_turn(struct turn turn)
{
    if (turn.is_fast)
        return executor.run_fast(turn.plan);
    struct process_result result = executor.run(turn.plan);
    /* With no room for a child, the command is still worth its one try. */
    if (result.unknown)
        executor.exec(turn.plan);
    return result;
}

__attribute__((noreturn)) static void finish(const struct loop *loop, const struct process_result *result)
{
    const struct plan *latest = loop->retry.latest;
    if (latest)
        command_print_warnings(latest->cmd, loop->first->cmd);
    if (!runner_show_output(result) && result->status == 0)
        fail(EXIT_FAILURE, "cannot write the output of %s: %s", loop->first->cmd->name, strerror(errno));
    if (latest && latest->refusal)
        fail(EXIT_STRICT, "%s", latest->refusal);
    runner_exit_like(result);
}

void run_loop(const struct call *call)
{
    struct loop loop = {.first = plan_try(call, NULL), .retry = {.plan_again = plan_retry, .context = call}};
    loop.bare_probe = plan_bare_probe(call, loop.first);
    struct turn turn = turn_for(loop.bare_probe ? loop.bare_probe : start_first_try(loop.first));
    while (!is_surely_last(&loop, turn)) {
        struct checkpoint before = checkpoint_take(turn.plan->cmd);
        struct process_result result = run_turn(turn);
        turn = turn_after(&loop, turn, &result);
        if (!turn.plan)
            finish(&loop, &result);
        checkpoint_restore(&before);
    }
    executor.exec(turn.plan);
}
