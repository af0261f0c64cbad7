#include "wrapper/fast/schedule.h"

#include "base/files.h"
#include "config/settings.h"
#include "config/symptom.h"
#include "inspect/archs.h"
#include "inspect/sources/front_end.h"
#include "wrapper/fast/cc1.h"
#include "wrapper/fast/launched_pass.h"
#include "wrapper/fast/slots.h"
#include "wrapper/runner.h"

#include <unistd.h>

enum {
    SLOT_POLL_MS = 20,
    USUAL_ARCH_COUNT = 4, /* for a link that takes its archs from the objects */
};

struct task {
    const struct driver_job *job;
    struct child *child;
    int slots;
    bool is_done;
};

struct schedule {
    const struct plan *plan;
    const char *temp_dir;
    struct task *tasks;
    size_t count; /* it ends with the first job that has failed, as the driver does */
    int busy_slots;
};

static int launch_pass(const void *pass)
{
    slots_forget();
    return launched_pass_run(pass);
}

/* The new offload driver generates the code of all archs in one job, which can use several threads. */
static int slots_for(const struct schedule *schedule, const struct task *task)
{
    if (!strstr(base_name(task->job->argv.items[0]), "linker-wrapper"))
        return 1;
    int archs = (int)command_archs(schedule->plan->cmd).count;
    return archs ? archs : USUAL_ARCH_COUNT;
}

static void start(struct schedule *schedule, struct task *task)
{
    const struct driver_job *job = task->job;
    int free_slots = slots_adjust(schedule->busy_slots + slots_for(schedule, task)) - schedule->busy_slots;
    if (free_slots < 1)
        return;
    task->slots = free_slots;
    schedule->busy_slots += free_slots;
    if (schedule->plan->launcher.count && cc1_is_hip_pass(&job->argv)) {
        struct pass_job pass = {job->argv, schedule->plan->env, schedule->plan->launcher,
                                format("%s/pass-%zu", schedule->temp_dir, job->index)};
        task->child = runner_fork(launch_pass, &pass);
        return;
    }
    struct strings argv = {0};
    strings_add(&argv, job->argv.items[0]);
    if (free_slots > 1)
        strings_add(&argv, format("--wrapper-jobs=%d", free_slots));
    strings_append(&argv, job->argv.items + 1);
    task->child = runner_start(CHILD_CAPTURED, &argv, &schedule->plan->env, 0);
}

static bool is_ready(const struct schedule *schedule, const struct task *task)
{
    for (size_t i = 0; i < task->job->index; i++)
        if (task->job->needs[i] && !schedule->tasks[i].is_done)
            return false;
    return !task->child;
}

/* True if a job is left waiting for a slot. */
static bool start_ready_tasks(struct schedule *schedule)
{
    for (struct task *task = schedule->tasks; task < schedule->tasks + schedule->count; task++) {
        if (!is_ready(schedule, task))
            continue;
        start(schedule, task);
        if (!task->child)
            return true;
    }
    slots_adjust(schedule->busy_slots);
    return false;
}

static bool is_finished(const struct schedule *schedule)
{
    for (size_t i = 0; i < schedule->count; i++)
        if (!schedule->tasks[i].is_done)
            return false;
    return true;
}

static void run_all(struct schedule *schedule)
{
    size_t all = schedule->count;
    while (!is_finished(schedule)) {
        const struct child *child = runner_wait(start_ready_tasks(schedule) ? SLOT_POLL_MS : -1);
        for (struct task *task = schedule->tasks; child && task < schedule->tasks + all; task++)
            if (task->child == child) {
                task->is_done = true;
                schedule->busy_slots -= task->slots;
                if (child->result.status != 0 && task->job->index < schedule->count)
                    schedule->count = task->job->index + 1;
            }
    }
    runner_end_all();
}

/* The driver would add nothing to such an error. With several sources it would go on to some of the others.
 */
static bool is_error_in_only_source(const struct command *cmd, const struct task *task)
{
    const struct process_result *result = &task->child->result;
    if (result->status != 1 || !cc1_is_hip_pass(&task->job->argv) ||
        command_find_source(cmd, command_find_source(cmd, 0) + 1) < cmd->count)
        return false;
    for_each_string (line, text_split(plain_lines(process_output(result)), "\n"))
        if (matches_any(line, "*:[1-9]*:?error:?* *:[1-9]*:?fatal?error:?*"))
            return true;
    return false;
}

/* As the driver does, so that no older object passes for the new one. */
static void remove_output(const struct driver_job *job)
{
    const char *output = cc1_value(&job->argv, "-o");
    if (output && can_be_replaced(output))
        unlink(output);
}

bool schedule_run(const struct plan *plan, const char *temp_dir, struct process_result *result)
{
    struct schedule schedule = {.plan = plan, .temp_dir = temp_dir, .count = plan->jobs->prev->index + 1};
    schedule.tasks = alloc(schedule.count * sizeof *schedule.tasks);
    for (const struct driver_job *job = plan->jobs; job; job = job->next)
        schedule.tasks[job->index].job = job;
    slots_open(&plan->env, plan->cmd->settings->jobs);
    run_all(&schedule);
    slots_close();
    for (size_t i = 0; i < schedule.count; i++) {
        const struct process_result *own = &schedule.tasks[i].child->result;
        buffer_add(&result->out, own->out.data, own->out.size);
        buffer_add(&result->err, own->err.data, own->err.size);
    }
    const struct task *last = &schedule.tasks[schedule.count - 1];
    result->status = last->child->result.status;
    if (result->status == 0)
        return true;
    remove_output(last->job);
    return is_error_in_only_source(plan->cmd, last);
}
