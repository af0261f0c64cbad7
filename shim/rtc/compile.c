#include "rtc/compile.h"

#include "base/environment.h"
#include "base/message.h"
#include "config/settings.h"
#include "engine/log.h"
#include "engine/retry.h"
#include "rtc/attempt.h"
#include "rtc/faults.h"
#include "rtc/loaded.h"
#include "rtc/queries.h"
#include "rules/built_in.h"
#include "toolchain/toolchain.h"

struct job {
    struct program *program;
    struct strings options, env;
    const struct settings *settings;
    struct attempt best, other;
    struct rtc_call *call; /* that of the latest try */
};

static const char *first_repeat(const struct program *program)
{
    const struct name *name = program->names;
    while (name && !name->is_repeat)
        name = name->next;
    return name ? name->expression : NULL;
}

static struct rtc_call *apply_rules(const struct job *job, unsigned faults)
{
    const struct program *program = job->program;
    struct rtc_call *call = alloc(sizeof *call);
    *call = (struct rtc_call){
        .cmd = *command_read(TOOL_HIPRTC, "hiprtc", hiprtc_path(program->hiprtc), job->options.items,
                             &job->env, job->settings),
        .hiprtc = program->hiprtc,
        .ask = &rtc_queries,
        .source = program->source,
        .faults = faults,
        .compiled_before = program->real,
        .repeated_name = first_repeat(program),
    };
    call->cmd.opaque = false; /* clang expects a value after a final -G, but NVRTC's -G takes none */
    /* Empty, because there is no compiler executable to query. */
    call->cmd.toolchain = alloc(sizeof(struct toolchain));
    call->plan = plan_make(&call->cmd, NULL);
    return call;
}

static void discard(const struct job *job, struct attempt *attempt)
{
    if (attempt->real != job->program->real)
        real_program_destroy(job->program->hiprtc, attempt->real);
    *attempt = (struct attempt){0};
}

static void run(const struct job *job, struct attempt *attempt, const struct rtc_call *call)
{
    discard(job, attempt);
    if (!call->orders.fresh_program)
        *attempt = (struct attempt){.real = job->program->real, .names_given = job->program->names_given};
    struct strings options = command_argv(&call->cmd);
    attempt_run(attempt, job->program, &options, &call->orders);
}

static struct plan *plan_retry(const void *context, const char *failure)
{
    const struct job *job = context;
    return apply_rules(job, job->call->faults | faults_in_log(failure, job->call))->plan;
}

/* A missing header ends the compile, so a second fault may appear only after the first is cured. */
static void retry_while_it_helps(struct job *job)
{
    struct retry retry = {.plan_again = plan_retry, .context = job};
    while (job->best.status != HIPRTC_SUCCESS &&
           retry_after(&retry, job->call->plan, attempt_log(&job->best, job->program))) {
        job->call = rtc_call_of(retry.latest->cmd);
        run(job, &job->best, job->call);
    }
}

/* Tries the other way of lowering names. If that is no better, hipRTC's own result is kept. */
static struct rtc_call *cure_names(struct job *job, struct rtc_call *call)
{
    if (!job->program->names || attempt_is_flawless(&job->best))
        return call;
    struct rtc_call *next = apply_rules(job, call->faults ^ FAULT_NAME_LOOKUP);
    if (next->orders.own_name_lookup == call->orders.own_name_lookup)
        return call;
    run(job, &job->other, next);
    if (next->orders.own_name_lookup ? !attempt_is_better(&job->other, &job->best)
                                     : attempt_is_better(&job->best, &job->other))
        return call;
    discard(job, &job->best);
    job->best = job->other;
    job->other = (struct attempt){0};
    return next;
}

/* Leaves the result in job->best, and returns the call that made it. */
static struct rtc_call *find_cure(struct job *job, struct rtc_call *call)
{
    run(job, &job->best, call);
    bool can_start_over = !job->program->real || call->orders.fresh_program;
    if (!can_start_over)
        return call;
    job->call = call;
    retry_while_it_helps(job);
    return cure_names(job, job->call);
}

static void forget_last_compile(struct program *program)
{
    real_program_destroy(program->hiprtc, program->real);
    program->real = NULL;
    program->names_given = 0;
}

static int refuse(struct program *program, int status, const char *text)
{
    char log[MESSAGE_MAX + sizeof "hipshim: error: \n"];
    stpcpy(stpncpy(stpcpy(log, "hipshim: error: "), text, strnlen(text, MESSAGE_MAX)), "\n");
    forget_last_compile(program);
    program->refusal = program_keep(program, log);
    program->compiled = program->takes_no_more_names = false;
    return status;
}

/* A lowered name that was handed out stays valid until the program is destroyed. */
static void keep_lowered_names(struct program *program, const char *const *lowered)
{
    for (struct name *name = program->names; name; name = name->next, lowered++) {
        if (!equal(name->lowered, *lowered))
            name->lowered = *lowered ? program_keep(program, *lowered) : NULL;
        if (*lowered && !name->lowered)
            fail(EXIT_NO_MEMORY, "out of memory");
    }
}

/* hipRTC then makes only bitcode, while a caller that was written for NVRTC may ask for the code. */
static bool rule_made_it_relocatable(const struct job *job, const struct rtc_call *call)
{
    struct strings options = command_argv(&call->cmd);
    return strings_has(&options, "-fgpu-rdc") && !strings_has(&job->options, "-fgpu-rdc");
}

static void remember_how_to_make_code(struct program *program, const struct rtc_call *call)
{
    struct buffer options = {0};
    program->code_option_count = 0;
    for_each_string (option, command_argv(&call->cmd))
        if (!equal(option, "-fgpu-rdc")) {
            buffer_add(&options, option, strlen(option) + 1);
            program->code_option_count++;
        }
    program->own_name_lookup = call->orders.own_name_lookup;
    program->code_options = program_keep_bytes(program, buffer_text(&options), options.size + 1);
    if (!program->code_options)
        fail(EXIT_NO_MEMORY, "out of memory");
}

static int adopt(struct job *job, const struct rtc_orders *orders)
{
    struct program *program = job->program;
    if (job->best.real != program->real)
        forget_last_compile(program);
    program->real = job->best.real;
    program->names_given = job->best.names_given;
    program->refusal = NULL;
    program->compiled = job->best.status == HIPRTC_SUCCESS;
    program->takes_no_more_names = program->compiled && orders->names_as_in_nvrtc;
    if (job->best.lowered)
        keep_lowered_names(program, job->best.lowered);
    return job->best.status;
}

static void report(const struct plan *plan)
{
    command_print_warnings(plan->cmd, NULL);
    if (plan_is_worth_logging(plan))
        log_plan(plan);
}

static int compile_unchanged(struct job *job)
{
    discard(job, &job->best);
    job->best = (struct attempt){.real = job->program->real, .names_given = job->program->names_given};
    attempt_run(&job->best, job->program, &job->options, &(struct rtc_orders){0});
    return adopt(job, &(struct rtc_orders){0});
}

static int compile_by_rules(struct job *job)
{
    struct program *program = job->program;
    enum mode mode = job->settings->mode;
    /* Remembered faults apply only in fix mode. The other modes report only what this compile itself
     * needs. */
    struct rtc_call *call = apply_rules(job, mode == MODE_FIX ? faults_expected(program) : 0);
    bool tried = !call->orders.refusal && !call->plan->refusal;
    if (tried)
        call = find_cure(job, call);
    report(call->plan);

    if (mode == MODE_AUDIT)
        return tried && !call->cmd.changes ? adopt(job, &(struct rtc_orders){0}) : compile_unchanged(job);
    if (call->orders.refusal)
        return refuse(program, HIPRTC_INVALID_OPTION, call->orders.refusal);
    if (call->plan->refusal)
        return refuse(program, HIPRTC_COMPILATION, call->plan->refusal);
    faults_remember(program->hiprtc, call->faults);
    if (job->best.status == HIPRTC_SUCCESS && rule_made_it_relocatable(job, call))
        remember_how_to_make_code(program, call);
    return adopt(job, &call->orders);
}

static void prepare(struct job *job, int count, const char *const *options)
{
    job->options = strings_of(NULL);
    for (int i = 0; i < count; i++)
        strings_add(&job->options, options[i]);
    job->env = env_current();
    job->settings = settings_load(&built_in_rules, &job->env);
}

int program_compile(struct program *program, int count, const char *const *options)
{
    static _Thread_local struct catcher catcher;
    static _Thread_local struct job job;
    job = (struct job){.program = program};
    real_program_destroy(program->hiprtc, program->real_with_code);
    program->real_with_code = NULL;
    program->code_options = NULL;
    int status;
    if (setjmp(catcher.resume) == 0) {
        fail_into(&catcher);
        prepare(&job, count, options);
        status = compile_by_rules(&job);
        fail_into(NULL);
        discard(&job, &job.best);
    } else {
        discard(&job, &job.best);
        status = refuse(program, catcher.status == EXIT_NO_MEMORY ? HIPRTC_OUT_OF_MEMORY : HIPRTC_COMPILATION,
                        catcher.message);
    }
    discard(&job, &job.other);
    alloc_release(NULL);
    return status;
}

static int compile_for_code(struct program *program)
{
    struct strings options = {0};
    for (const char *at = program->code_options; options.count < program->code_option_count;
         at += strlen(at) + 1)
        strings_add(&options, at);
    struct attempt attempt = {0};
    attempt_run(&attempt, program, &options,
                &(struct rtc_orders){.names_as_in_nvrtc = true, .own_name_lookup = program->own_name_lookup});
    if (attempt.status == HIPRTC_SUCCESS) {
        program->real_with_code = attempt.real;
        return HIPRTC_SUCCESS;
    }
    real_program_destroy(program->hiprtc, attempt.real);
    say("%s is relocatable and makes no code object by itself; link the result of hiprtcGetBitcode",
        program->file_name ? program->file_name : "the program");
    return HIPRTC_COMPILATION;
}

int program_make_code(struct program *program)
{
    static _Thread_local struct catcher catcher;
    if (program->real_with_code)
        return HIPRTC_SUCCESS;
    if (setjmp(catcher.resume) != 0) {
        alloc_release(NULL);
        return HIPRTC_OUT_OF_MEMORY;
    }
    fail_into(&catcher);
    int status = compile_for_code(program);
    fail_into(NULL);
    alloc_release(NULL);
    return status;
}
