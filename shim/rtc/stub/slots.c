/* Finds the real hipRTC libraries. There is no lock, so a fork cannot leave one held. */
#include "rtc/stub/stub.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CREATE_NAME "hiprtcCreateProgram"
#define FUNCTION_ROW(context, name, program, parameters, arguments)                                          \
    {"hiprtc" #name, offsetof(struct hiprtc, name)},

static const struct function {
    const char *name;
    size_t offset;
} functions[] = {{CREATE_NAME, offsetof(struct hiprtc, CreateProgram)}, PROGRAM_FUNCTIONS(FUNCTION_ROW, )};

enum {
    FUNCTION_COUNT = sizeof functions / sizeof *functions
};

static const struct hiprtc *_Atomic slots[SLOT_COUNT];

void **function_named(const struct hiprtc *table, const char *name)
{
    for (size_t i = 0; i < FUNCTION_COUNT; i++)
        if (strcmp(functions[i].name, name) == 0)
            return (void **)((const char *)table + functions[i].offset);
    return NULL;
}

const struct hiprtc *hiprtc_in_slot(int slot)
{
    return slot < 0 ? NULL : slots[slot];
}

static void *handle_of_object_at(const void *address, int flags)
{
    Dl_info object;
    return dladdr(address, &object) ? dlopen(object.dli_fname, RTLD_LAZY | RTLD_NOLOAD | flags) : NULL;
}

static bool is_complete(const struct hiprtc *table)
{
    for (size_t i = 0; i < FUNCTION_COUNT; i++)
        if (!*function_named(table, functions[i].name) && !strstr(functions[i].name, "Bitcode"))
            return false;
    return true;
}

static int slot_of(const struct hiprtc *found)
{
    struct hiprtc *kept = is_complete(found) ? malloc(sizeof *kept) : NULL;
    if (!kept)
        return -1;
    *kept = *found;
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        const struct hiprtc *taken = NULL;
        if (atomic_compare_exchange_strong(&slots[slot], &taken, kept)) {
            handle_of_object_at((void *)found->CreateProgram, RTLD_NODELETE); /* slots are never freed */
            return slot;
        }
        if (memcmp(taken, found, sizeof *found) == 0) {
            free(kept);
            return slot;
        }
    }
    free(kept);
    return -1;
}

/* Returns NULL instead of the stub's own function, which a handle to the main program would give. */
static void *real_function(void *handle, const char *name)
{
    void *found = plain_dlsym(handle, name);
    return found == plain_dlsym(RTLD_DEFAULT, name) ? NULL : found;
}

static void fill_gaps(struct hiprtc *table, void *handle)
{
    for (size_t i = 0; i < FUNCTION_COUNT; i++) {
        void **function = function_named(table, functions[i].name);
        if (!*function)
            *function = real_function(handle, functions[i].name);
    }
}

int slot_for_handle(void *handle)
{
    struct hiprtc found = {0};
    fill_gaps(&found, handle);
    return slot_of(&found);
}

/* Closes HANDLE, which may be NULL. */
static bool fill_from_object(struct hiprtc *table, void *handle)
{
    if (!handle)
        return false;
    bool has_hiprtc = real_function(handle, CREATE_NAME);
    if (has_hiprtc)
        fill_gaps(table, handle);
    dlclose(handle);
    return has_hiprtc;
}

struct search {
    size_t to_skip;
    char path[PATH_MAX];
};

static int take_hip_library(struct dl_phdr_info *object, size_t size, void *context)
{
    (void)size;
    struct search *search = context;
    if (!(strstr(object->dlpi_name, "libhiprtc") || strstr(object->dlpi_name, "libamdhip64")) ||
        search->to_skip--)
        return 0;
    snprintf(search->path, sizeof search->path, "%s", object->dlpi_name);
    return 1;
}

/* Walks the list once for each library, because dlopen must not be called inside dl_iterate_phdr. */
static void fill_from_any_object(struct hiprtc *table)
{
    for (size_t i = 0;; i++) {
        struct search search = {.to_skip = i};
        if (!dl_iterate_phdr(take_hip_library, &search) ||
            fill_from_object(table, dlopen(search.path, RTLD_LAZY | RTLD_NOLOAD)))
            return;
    }
}

/* Searches in the loader's order: the global scope, including other preloads, and then the caller's own
 * dependencies. */
static struct hiprtc functions_in_scope(const void *caller)
{
    struct hiprtc found = {0};
    fill_gaps(&found, RTLD_NEXT);
    if (!is_complete(&found))
        fill_from_object(&found, handle_of_object_at(caller, 0));
    return found;
}

bool is_in_scope(const char *name, const void *caller)
{
    struct hiprtc found = functions_in_scope(caller);
    return *function_named(&found, name);
}

int slot_for_caller(const void *caller)
{
    struct hiprtc found = functions_in_scope(caller);
    if (!is_complete(&found)) /* a tail call hides the caller */
        fill_from_any_object(&found);
    return slot_of(&found);
}
