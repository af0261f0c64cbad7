/* The functions that programs call: the exported ones, and for dlsym one set per slot, each bound to that
 * slot's library. */
#include "rtc/stub/stub.h"

#include <dlfcn.h>

static const struct hiprtc *linked_hiprtc(const void *caller)
{
    const struct hiprtc *hiprtc = hiprtc_in_slot(slot_for_caller(caller));
    dlerror();
    return hiprtc;
}

static int create(const struct hiprtc *hiprtc, CREATE_PARAMETERS)
{
    if (!hiprtc)
        return HIPRTC_INTERNAL_ERROR;
    const struct rtc_engine *engine = rtc_engine();
    return engine ? engine->create(hiprtc, CREATE_ARGUMENTS) : hiprtc->CreateProgram(CREATE_ARGUMENTS);
}

// NOLINTBEGIN(bugprone-macro-parentheses)

/* A program that the engine did not create, such as one that another preload received, goes straight to
 * LIBRARY. */
#define DISPATCH(library, name, program, arguments)                                                          \
    {                                                                                                        \
        const struct rtc_engine *engine = rtc_engine();                                                      \
        if (engine && engine->answers_for(program))                                                          \
            return engine->name arguments;                                                                   \
        const struct hiprtc *hiprtc = library;                                                               \
        return hiprtc && hiprtc->name ? hiprtc->name arguments : HIPRTC_INTERNAL_ERROR;                      \
    }

#define EXPORTED_WRAPPER(context, name, program, parameters, arguments)                                      \
    EXPORTED int hiprtc##name parameters DISPATCH(linked_hiprtc(__builtin_return_address(0)), name, program, \
                                                  arguments)

#define SLOT_WRAPPER(slot, name, program, parameters, arguments)                                             \
    static int name##slot parameters DISPATCH(hiprtc_in_slot(slot), name, program, arguments)

#define SLOT_WRAPPERS(slot)                                                                                  \
    static int CreateProgram##slot(CREATE_PARAMETERS)                                                        \
    {                                                                                                        \
        return create(hiprtc_in_slot(slot), CREATE_ARGUMENTS);                                               \
    }                                                                                                        \
    PROGRAM_FUNCTIONS(SLOT_WRAPPER, slot)

#define SLOT_MEMBER(slot, name, program, parameters, arguments) name##slot,
#define SLOT_TABLE(slot) {CreateProgram##slot, PROGRAM_FUNCTIONS(SLOT_MEMBER, slot)},

#define EACH_SLOT(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7)

// NOLINTEND(bugprone-macro-parentheses)

EXPORTED int hiprtcCreateProgram(CREATE_PARAMETERS)
{
    return create(linked_hiprtc(__builtin_return_address(0)), CREATE_ARGUMENTS);
}

PROGRAM_FUNCTIONS(EXPORTED_WRAPPER, )

EACH_SLOT(SLOT_WRAPPERS)

const struct hiprtc wrappers_of_slot[SLOT_COUNT] = {EACH_SLOT(SLOT_TABLE)};
