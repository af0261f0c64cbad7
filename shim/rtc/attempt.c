#include "rtc/attempt.h"

#include "objects/pointers.h"

#include <pthread.h>

#define POINTER_PREFIX "__hipshim_name_"

/* Lets the compiler lower the names: each expression initializes a device pointer, and the symbol that the
 * pointer refers to is the lowered name. The pointers are static, so those of two programs never clash in a
 * link. They are numbered backwards, which keeps the kernels in the order that hipRTC 5.2 gives them. */
static const char *source_with_pointers(const struct program *program)
{
    struct buffer source = {0};
    buffer_add_text(&source, program->source);
    buffer_add_text(&source, "\n\n#pragma clang diagnostic ignored \"-Weverything\"\n");
    size_t number = program->name_count;
    for (const struct name *name = program->names; number--; name = name->next)
        buffer_printf(&source,
                      "static constexpr auto __hipshim_address_%zu = %s\n;"
                      "static __attribute__((__used__)) __device__ auto " POINTER_PREFIX
                      "%zu = __hipshim_address_%zu;\n",
                      number, name->expression, number, number);
    return source.data;
}

static struct bytes fetch(void *real, int (*get_size)(void *, size_t *), int (*get)(void *, char *))
{
    size_t size = 0;
    if (!real || !get_size || !get || get_size(real, &size) != HIPRTC_SUCCESS)
        size = 0;
    char *data = alloc(size + 1);
    return (struct bytes){data, size && get(real, data) == HIPRTC_SUCCESS ? size : 0};
}

const char *attempt_log(const struct attempt *attempt, const struct program *program)
{
    return fetch(attempt->real, program->hiprtc->GetProgramLogSize, program->hiprtc->GetProgramLog).data;
}

static const char **lowered_by_pointers(const struct program *program, void *real)
{
    const struct hiprtc *hiprtc = program->hiprtc;
    struct bytes code = fetch(real, hiprtc->GetCodeSize, hiprtc->GetCode);
    if (!code.size)
        code = fetch(real, hiprtc->GetBitcodeSize, hiprtc->GetBitcode);
    size_t count = program->name_count;
    const char **targets = pointer_targets(code, POINTER_PREFIX, count),
               **lowered = alloc(count * sizeof *lowered);
    for (size_t i = 0; i < count; i++)
        lowered[i] = targets[count - 1 - i];
    return lowered;
}

static const char **lowered_by_hiprtc(const struct program *program, void *real)
{
    const char **lowered = alloc(program->name_count * sizeof *lowered), **next = lowered;
    for (const struct name *name = program->names; name; name = name->next, next++)
        if (!name->is_repeat &&
            program->hiprtc->GetLoweredName(real, name->expression, next) != HIPRTC_SUCCESS)
            *next = NULL;
    return lowered;
}

static int give_names(struct attempt *attempt, const struct program *program, const struct rtc_orders *orders)
{
    size_t number = 0;
    int status = HIPRTC_SUCCESS;
    for (const struct name *name = program->names; name && !status; name = name->next)
        if (number++ >= attempt->names_given && !(name->is_repeat && orders->names_as_in_nvrtc))
            status = program->hiprtc->AddNameExpression(attempt->real, name->expression);
    attempt->names_given = number;
    return status;
}

/* Two compiles at once can crash hipRTC 5.2, because both reset LLVM's global options. That release is
 * recognized by its lack of the bitcode functions. */
static int compile_real(const struct hiprtc *hiprtc, void *real, const struct strings *options)
{
    static pthread_mutex_t one_at_a_time = PTHREAD_MUTEX_INITIALIZER;
    bool needs_lock = !hiprtc->GetBitcode;
    if (needs_lock)
        pthread_mutex_lock(&one_at_a_time);
    int status = hiprtc->CompileProgram(real, (int)options->count, options->items);
    if (needs_lock)
        pthread_mutex_unlock(&one_at_a_time);
    return status;
}

static int compile(struct attempt *attempt, const struct program *program, const struct strings *options,
                   const struct rtc_orders *orders)
{
    const struct hiprtc *hiprtc = program->hiprtc;
    const char *source = orders->own_name_lookup ? source_with_pointers(program) : program->source;
    int status = attempt->real
                     ? HIPRTC_SUCCESS
                     : hiprtc->CreateProgram(&attempt->real, source, program->file_name,
                                             program->header_count, program->headers, program->header_names);
    if (!status && !orders->own_name_lookup)
        status = give_names(attempt, program, orders);
    return status ? status : compile_real(hiprtc, attempt->real, options);
}

void attempt_run(struct attempt *attempt, const struct program *program, const struct strings *options,
                 const struct rtc_orders *orders)
{
    attempt->status = compile(attempt, program, options, orders);
    if (attempt->status != HIPRTC_SUCCESS)
        return;
    attempt->lowered = orders->own_name_lookup ? lowered_by_pointers(program, attempt->real)
                                               : lowered_by_hiprtc(program, attempt->real);
    size_t number = 0;
    for (const struct name *name = program->names; name; name = name->next, number++)
        attempt->unresolved += !name->is_repeat && !attempt->lowered[number];
}

bool attempt_is_flawless(const struct attempt *attempt)
{
    return attempt->status == HIPRTC_SUCCESS && !attempt->unresolved;
}

bool attempt_is_better(const struct attempt *attempt, const struct attempt *other)
{
    return attempt->status == HIPRTC_SUCCESS &&
           (other->status != HIPRTC_SUCCESS || attempt->unresolved < other->unresolved);
}
