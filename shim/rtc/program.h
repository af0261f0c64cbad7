/* What a caller's hiprtcProgram points to. The real hipRTC program is created only when it is compiled. */
#ifndef HIPSHIM_RTC_PROGRAM_H
#define HIPSHIM_RTC_PROGRAM_H

#include "rtc/hiprtc.h"

struct name {
    const char *expression;
    const char *lowered; /* NULL until a compile has found it */
    bool is_repeat;
    struct name *prev, *next;
};

struct program {
    const struct hiprtc *hiprtc;
    const char *source, *file_name;
    int header_count;
    const char **headers, **header_names;
    struct name *names;
    size_t name_count;

    /* The state after the latest compile. */
    void *real; /* NULL if there was none, or if it was refused */
    size_t names_given;
    const char *refusal;
    bool compiled, takes_no_more_names;

    /* If it made only bitcode because of a rule: how to compile it again for a code object, and the result.
     */
    const char *code_options; /* one after another, each with its NUL; NULL if `real` has the code */
    size_t code_option_count;
    bool own_name_lookup;
    void *real_with_code;

    struct kept *kept;
};

/* It copies its arguments. NULL if memory is short. */
struct program *program_new(const struct hiprtc *hiprtc, const char *source, const char *file_name,
                            int header_count, const char *const *headers, const char *const *header_names);

void program_free(struct program *program);

bool program_exists(const void *handle);

/* A copy that lasts as long as PROGRAM. NULL if memory is short. */
const char *program_keep(struct program *program, const char *text);

/* The same for SIZE bytes. */
const char *program_keep_bytes(struct program *program, const char *data, size_t size);

bool program_add_name(struct program *program, const char *expression);

/* The first name with this expression, or NULL. */
struct name *program_find_name(const struct program *program, const char *expression);

/* Destroys the real program, if it is not NULL. */
void real_program_destroy(const struct hiprtc *hiprtc, void *real);

#endif
