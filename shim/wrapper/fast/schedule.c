#include "wrapper/fast/schedule.h"

#include "base/files.h"
#include "config/settings.h"
#include "config/symptom.h"
#include "inspect/archs.h"
#include "wrapper/fast/cached_link.h"
#include "wrapper/fast/cached_pass.h"
#include "wrapper/fast/cc1.h"
#include "wrapper/fast/driver_jobs.h"
#include "wrapper/fast/early_host.h"
#include "wrapper/fast/launched_pass.h"
#include "wrapper/fast/slots.h"
#include "wrapper/runner.h"

#include <sys/param.h>
#include <unistd.h>

enum {
    /* Looking for a free slot reads several files, so a busy machine is asked less and less often. */
    FIRST_POLL_MS = 20,
    LAST_POLL_MS = 320,
    USUAL_ARCH_COUNT = 4, /* for a link that takes its archs from the objects */
};

struct task {
    const struct driver_job *job;
    struct child *child;
    struct process_result result;
    struct strings early; /* the job without the GPU code, for as long as that form may serve */
    int slots;
    bool lacks_device_code, is_done;
};

struct schedule {
    const struct plan *plan;
    const char *temp_dir;
    struct task *tasks;
    size_t count; /* it ends with the first job that has failed, as the driver does */
    int busy_slots;
};

struct work {
    struct job_run run;
    const struct strings *launcher;
};

static int work_on_job(const void *context)
{
    const struct work *work = context;
    slots_forget();
    if (!cc1_is_hip_pass(&work->run.argv))
        return cached_link_run(&work->run);
    return work->launcher->count ? launched_pass_run(&work->run, work->launcher)
                                 : cached_pass_run(&work->run);
}

static const char *scratch_for(const struct schedule *schedule, const struct task *task, const char *form)
{
    return format("%s/%s-%zu", schedule->temp_dir, form, task->job->index);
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
    const struct strings *words = task->early.count ? &task->early : &job->argv;
    struct work work = {{.env = schedule->plan->env,
                         .scratch = scratch_for(schedule, task, task->early.count ? "early" : "job")},
                        &schedule->plan->launcher};
    strings_add(&work.run.argv, words->items[0]);
    if (free_slots > 1)
        strings_add(&work.run.argv, format("--wrapper-jobs=%d", free_slots));
    strings_append(&work.run.argv, words->items + 1);
    task->child = cc1_is_hip_pass(words) || is_device_link(words)
                      ? runner_fork(work_on_job, &work)
                      : runner_start(CHILD_CAPTURED, &work.run.argv, &work.run.env, 0);
}

static bool has_its_inputs(const struct schedule *schedule, const struct task *task)
{
    for (size_t i = 0; i < task->job->index; i++)
        if (task->job->needs[i] && !schedule->tasks[i].is_done)
            return false;
    return true;
}

static bool is_ready(const struct schedule *schedule, const struct task *task)
{
    return !task->child && (task->early.count || has_its_inputs(schedule, task));
}

/* A host pass whose object cannot be completed runs once more, as the driver has it. */
static void complete_host_objects(struct schedule *schedule)
{
    for (struct task *task = schedule->tasks; task < schedule->tasks + schedule->count; task++)
        if (task->lacks_device_code && has_its_inputs(schedule, task)) {
            task->is_done = early_host_complete(&task->early, &task->job->argv);
            task->lacks_device_code = false;
            if (!task->is_done)
                *task = (struct task){.job = task->job};
        }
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
    int poll_ms = FIRST_POLL_MS;
    while (!is_finished(schedule)) {
        const struct child *child = runner_wait(start_ready_tasks(schedule) ? poll_ms : -1);
        poll_ms = child ? FIRST_POLL_MS : MIN(2 * poll_ms, LAST_POLL_MS);
        for (struct task *task = schedule->tasks; child && task < schedule->tasks + all; task++)
            if (task->child == child) {
                task->result = child->result;
                task->lacks_device_code = task->early.count && child->result.status == 0;
                task->is_done = !task->lacks_device_code;
                schedule->busy_slots -= task->slots;
                if (child->result.status != 0 && task->job->index < schedule->count)
                    schedule->count = task->job->index + 1;
            }
        complete_host_objects(schedule);
    }
    runner_end_all();
}

/* The driver would add nothing to such an error, and compile no further HIP source. It does go on to sources
 * in other languages. */
static bool is_error_in_source(const struct command *cmd, const struct task *task)
{
    const struct process_result *result = &task->result;
    if (result->status != 1 || !cc1_is_hip_pass(&task->job->argv))
        return false;
    for (size_t i = 0; i < cmd->count; i++)
        if (cmd->args[i].language != LANGUAGE_NONE && cmd->args[i].language != LANGUAGE_HIP)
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
    for (const struct driver_job *job = plan->jobs; job; job = job->next) {
        struct task *task = &schedule.tasks[job->index];
        task->job = job;
        /* Any other temporary input would not be there yet. */
        if (job_temp_files(&job->argv, temp_dir).count == job->temp_outputs.count + 1)
            task->early = early_host_pass(&job->argv, scratch_for(&schedule, task, "host"));
    }
    slots_open(&plan->env, plan->cmd->settings->jobs);
    run_all(&schedule);
    slots_close();
    for (size_t i = 0; i < schedule.count; i++) {
        const struct process_result *own = &schedule.tasks[i].result;
        buffer_add(&result->out, own->out.data, own->out.size);
        buffer_add(&result->err, own->err.data, own->err.size);
    }
    const struct task *last = &schedule.tasks[schedule.count - 1];
    result->status = last->result.status;
    if (result->status == 0)
        return true;
    remove_output(last->job);
    return is_error_in_source(plan->cmd, last);
}
