#include "rtc/program.h"

#include "rtc/gate.h"

#include <search.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <utlist.h>

/* Programs outlive calls and move between threads, so alloc() cannot hold them. */
struct kept {
    struct kept *next;
    max_align_t data[];
};

static void *living_programs;

static int by_address(const void *a, const void *b)
{
    return ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
}

static void *keep_zeroed(struct program *program, size_t size)
{
    struct kept *kept = calloc(1, sizeof *kept + size);
    if (!kept)
        return NULL;
    LL_PREPEND(program->kept, kept);
    return kept->data;
}

const char *program_keep_bytes(struct program *program, const char *data, size_t size)
{
    char *copy = keep_zeroed(program, size);
    return copy ? memcpy(copy, data, size) : NULL;
}

const char *program_keep(struct program *program, const char *text)
{
    return program_keep_bytes(program, text, strlen(text) + 1);
}

static const char **keep_all(struct program *program, const char *const *texts)
{
    const char **copies = keep_zeroed(program, (size_t)program->header_count * sizeof *copies);
    for (int i = 0; copies && i < program->header_count; i++) {
        copies[i] = program_keep(program, texts[i]);
        if (!copies[i])
            return NULL;
    }
    return copies;
}

static bool enlist(struct program *program)
{
    state_lock();
    bool listed = tsearch(program, &living_programs, by_address);
    state_unlock();
    return listed;
}

struct program *program_new(const struct hiprtc *hiprtc, const char *source, const char *file_name,
                            int header_count, const char *const *headers, const char *const *header_names)
{
    struct program *program = malloc(sizeof *program);
    if (!program)
        return NULL;
    *program = (struct program){.hiprtc = hiprtc, .header_count = header_count};
    program->source = program_keep(program, source);
    program->file_name = file_name ? program_keep(program, file_name) : NULL;
    program->headers = keep_all(program, headers);
    program->header_names = keep_all(program, header_names);
    if (program->source && (program->file_name || !file_name) && program->headers && program->header_names &&
        enlist(program))
        return program;
    program_free(program);
    return NULL;
}

void program_free(struct program *program)
{
    state_lock();
    tdelete(program, &living_programs, by_address);
    state_unlock();
    real_program_destroy(program->hiprtc, program->real);
    real_program_destroy(program->hiprtc, program->real_with_code);
    for (struct kept *kept = program->kept, *next; kept; kept = next) {
        next = kept->next;
        free(kept);
    }
    free(program);
}

bool program_exists(const void *handle)
{
    state_lock();
    bool exists = tfind(handle, &living_programs, by_address);
    state_unlock();
    return exists;
}

bool program_add_name(struct program *program, const char *expression)
{
    const struct name *earlier = program_find_name(program, expression);
    const char *text = earlier ? earlier->expression : program_keep(program, expression);
    struct name *name = text ? keep_zeroed(program, sizeof *name) : NULL;
    if (!name)
        return false;
    *name = (struct name){.expression = text, .is_repeat = earlier};
    DL_APPEND(program->names, name);
    program->name_count++;
    return true;
}

struct name *program_find_name(const struct program *program, const char *expression)
{
    struct name *name = program->names;
    while (name && strcmp(name->expression, expression) != 0)
        name = name->next;
    return name;
}

void real_program_destroy(const struct hiprtc *hiprtc, void *real)
{
    if (!real)
        return;
    gate_enter();
    gate_leave(hiprtc->DestroyProgram(&real));
}
