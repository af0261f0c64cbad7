/* The engine library's implementations of hipRTC's functions. */
#include "base/text.h"
#include "rtc/compile.h"
#include "rtc/gate.h"
#include "rtc/loaded.h"
#include "store/install.h"

#include <stdlib.h>

static bool holds_null(int count, const char *const *texts)
{
    for (int i = 0; i < count; i++)
        if (!texts || !texts[i])
            return true;
    return false;
}

static bool holds_empty(int count, const char *const *texts)
{
    for (int i = 0; i < count; i++)
        if (!*texts[i])
            return true;
    return false;
}

static int create(const struct hiprtc *hiprtc, CREATE_PARAMETERS)
{
    /* A nested call comes from another wrapper between the engine and hipRTC. */
    if (gate_is_entered() || equal(getenv("HIPSHIM_MODE"), "off"))
        return hiprtc->CreateProgram(CREATE_ARGUMENTS);
    if (!handle)
        return HIPRTC_INVALID_PROGRAM;
    if (!source || header_count < 0 || holds_null(header_count, headers) ||
        holds_null(header_count, header_names))
        return HIPRTC_INVALID_INPUT;
    /* Most releases reject empty strings here, so hipRTC is asked now and not at the compile. */
    if (!*source || holds_empty(header_count, headers) || holds_empty(header_count, header_names)) {
        void *real = NULL;
        gate_enter();
        int status =
            gate_leave(hiprtc->CreateProgram(&real, source, name, header_count, headers, header_names));
        if (status != HIPRTC_SUCCESS)
            return status;
        real_program_destroy(hiprtc, real);
    }
    *handle = program_new(hiprtc, source, name, header_count, headers, header_names);
    return *handle ? HIPRTC_SUCCESS : HIPRTC_OUT_OF_MEMORY;
}

static bool answers_for(const void *handle)
{
    return !handle || program_exists(handle);
}

static int destroy(void **handle)
{
    if (!handle)
        return HIPRTC_INVALID_INPUT;
    if (*handle)
        program_free(*handle);
    *handle = NULL;
    return HIPRTC_SUCCESS;
}

static int add_name(void *handle, const char *expression)
{
    struct program *program = handle;
    if (!program)
        return HIPRTC_INVALID_PROGRAM;
    if (!expression || !*expression)
        return HIPRTC_INVALID_INPUT;
    if (program->takes_no_more_names)
        return program_find_name(program, expression) ? HIPRTC_SUCCESS
                                                      : HIPRTC_NO_NAME_EXPRESSIONS_AFTER_COMPILATION;
    return program_add_name(program, expression) ? HIPRTC_SUCCESS : HIPRTC_OUT_OF_MEMORY;
}

static int compile(void *handle, int count, const char *const *options)
{
    if (!handle)
        return HIPRTC_INVALID_PROGRAM;
    if (count < 0 || holds_null(count, options))
        return HIPRTC_INVALID_INPUT;
    gate_enter();
    return gate_leave(program_compile(handle, count, options));
}

static int get_lowered_name(void *handle, const char *expression, const char **lowered)
{
    const struct program *program = handle;
    if (!program)
        return HIPRTC_INVALID_PROGRAM;
    if (!expression || !lowered)
        return HIPRTC_INVALID_INPUT;
    if (!program->compiled)
        return HIPRTC_NO_LOWERED_NAMES_BEFORE_COMPILATION;
    const struct name *name = program_find_name(program, expression);
    if (name && name->lowered) {
        *lowered = name->lowered;
        return HIPRTC_SUCCESS;
    }
    if (!*expression)
        return HIPRTC_NAME_EXPRESSION_NOT_VALID;
    /* hipRTC also takes some other spellings of a name that it was given. */
    gate_enter();
    return gate_leave(program->hiprtc->GetLoweredName(program->real, expression, lowered));
}

typedef int size_getter(void *real, size_t *size);
typedef int data_getter(void *real, char *into);

/* If there is no real program yet, the result is OWN_TEXT, or empty if that is NULL. */
static int get_size(const struct program *program, size_getter *getter, const char *own_text, size_t *size)
{
    if (!size)
        return HIPRTC_INVALID_INPUT;
    if (!program->real) {
        *size = own_text ? strlen(own_text) + 1 : 0;
        return HIPRTC_SUCCESS;
    }
    gate_enter();
    return gate_leave(getter(program->real, size));
}

static int get_data(const struct program *program, data_getter *getter, const char *own_text, char *into)
{
    if (!into)
        return HIPRTC_INVALID_INPUT;
    if (!program->real) {
        if (own_text)
            memcpy(into, own_text, strlen(own_text) + 1);
        return HIPRTC_SUCCESS;
    }
    gate_enter();
    return gate_leave(getter(program->real, into));
}

static int get_code_size(void *handle, size_t *size)
{
    struct program *program = handle;
    if (!program)
        return HIPRTC_INVALID_PROGRAM;
    if (!program->code_options || !size)
        return get_size(program, program->hiprtc->GetCodeSize, NULL, size);
    *size = 0;
    gate_enter();
    int status = program_make_code(program);
    return gate_leave(status ? status : program->hiprtc->GetCodeSize(program->real_with_code, size));
}

static int get_code(void *handle, char *into)
{
    struct program *program = handle;
    if (!program)
        return HIPRTC_INVALID_PROGRAM;
    if (!program->code_options || !into)
        return get_data(program, program->hiprtc->GetCode, NULL, into);
    gate_enter();
    int status = program_make_code(program);
    return gate_leave(status ? status : program->hiprtc->GetCode(program->real_with_code, into));
}

static bool may_have_bitcode(const struct program *program)
{
    return program && program->real && program->hiprtc->GetBitcodeSize && program->hiprtc->GetBitcode;
}

static int get_bitcode_size(void *handle, size_t *size)
{
    const struct program *program = handle;
    return may_have_bitcode(program) ? get_size(program, program->hiprtc->GetBitcodeSize, NULL, size)
                                     : HIPRTC_INVALID_PROGRAM;
}

static int get_bitcode(void *handle, char *into)
{
    const struct program *program = handle;
    return may_have_bitcode(program) ? get_data(program, program->hiprtc->GetBitcode, NULL, into)
                                     : HIPRTC_INVALID_PROGRAM;
}

static int get_log_size(void *handle, size_t *size)
{
    const struct program *program = handle;
    return program ? get_size(program, program->hiprtc->GetProgramLogSize, program->refusal, size)
                   : HIPRTC_INVALID_PROGRAM;
}

static int get_log(void *handle, char *into)
{
    const struct program *program = handle;
    return program ? get_data(program, program->hiprtc->GetProgramLog, program->refusal, into)
                   : HIPRTC_INVALID_PROGRAM;
}

__attribute__((constructor)) static void find_install(void)
{
    install_is_library_at(object_path((void *)find_install));
}

EXPORTED const struct rtc_engine hipshim_rtc_engine = {
    .create = create,
    .answers_for = answers_for,
    .DestroyProgram = destroy,
    .AddNameExpression = add_name,
    .CompileProgram = compile,
    .GetLoweredName = get_lowered_name,
    .GetCodeSize = get_code_size,
    .GetCode = get_code,
    .GetBitcodeSize = get_bitcode_size,
    .GetBitcode = get_bitcode,
    .GetProgramLogSize = get_log_size,
    .GetProgramLog = get_log,
};
