/* The hipRTC functions that take a program, and the interface between the stub and the engine. */
#ifndef HIPSHIM_RTC_HIPRTC_H
#define HIPSHIM_RTC_HIPRTC_H

#include <stdbool.h>
#include <stddef.h>

enum {
    HIPRTC_SUCCESS = 0,
    HIPRTC_OUT_OF_MEMORY = 1,
    HIPRTC_INVALID_INPUT = 3,
    HIPRTC_INVALID_PROGRAM = 4,
    HIPRTC_INVALID_OPTION = 5,
    HIPRTC_COMPILATION = 6,
    HIPRTC_NO_NAME_EXPRESSIONS_AFTER_COMPILATION = 8,
    HIPRTC_NO_LOWERED_NAMES_BEFORE_COMPILATION = 9,
    HIPRTC_NAME_EXPRESSION_NOT_VALID = 10,
    HIPRTC_INTERNAL_ERROR = 11,
};

#define CREATE_PARAMETERS                                                                                    \
    void **handle, const char *source, const char *name, int header_count, const char *const *headers,       \
        const char *const *header_names
#define CREATE_ARGUMENTS handle, source, name, header_count, headers, header_names

/* X(CONTEXT, name after "hiprtc", the program, parameters, arguments) for each function that uses a program.
 */
// clang-format off
#define PROGRAM_FUNCTIONS(X, context)                                                                        \
    X(context, DestroyProgram, handle ? *handle : NULL, (void **handle), (handle))                           \
    X(context, AddNameExpression, handle, (void *handle, const char *expression), (handle, expression))      \
    X(context, CompileProgram, handle, (void *handle, int count, const char *const *options),                \
      (handle, count, options))                                                                              \
    X(context, GetLoweredName, handle, (void *handle, const char *expression, const char **lowered),         \
      (handle, expression, lowered))                                                                         \
    X(context, GetCodeSize, handle, (void *handle, size_t *size), (handle, size))                            \
    X(context, GetCode, handle, (void *handle, char *into), (handle, into))                                  \
    X(context, GetBitcodeSize, handle, (void *handle, size_t *size), (handle, size))                         \
    X(context, GetBitcode, handle, (void *handle, char *into), (handle, into))                               \
    X(context, GetProgramLogSize, handle, (void *handle, size_t *size), (handle, size))                      \
    X(context, GetProgramLog, handle, (void *handle, char *into), (handle, into))
// clang-format on

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define FUNCTION_POINTER(context, name, program, parameters, arguments) int(*name) parameters;

/* One hipRTC library. Releases before 5.3 lack the bitcode functions. */
struct hiprtc {
    int (*CreateProgram)(CREATE_PARAMETERS);
    PROGRAM_FUNCTIONS(FUNCTION_POINTER, )
};

struct rtc_engine {
    int (*create)(const struct hiprtc *hiprtc, CREATE_PARAMETERS);

    /* Whether HANDLE is NULL or one of the engine's programs. The functions below accept no other handle. */
    bool (*answers_for)(const void *handle);
    PROGRAM_FUNCTIONS(FUNCTION_POINTER, )
};

#define RTC_ENGINE_FILE "libhipshim-rtc-engine.so"
#define RTC_ENGINE_SYMBOL "hipshim_rtc_engine"

#define EXPORTED __attribute__((visibility("default")))

#endif
