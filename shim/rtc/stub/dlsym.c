/* Programs that dlopen hipRTC never see a preloaded function, so dlsym itself is wrapped. */
#include "rtc/stub/stub.h"

#include <dlfcn.h>
#include <stdatomic.h>

typedef void *symbol_finder(void *handle, const char *name);

/* Another preload's hook if there is one, and else glibc's. */
static symbol_finder *next_dlsym(void)
{
    static const char *const versions[] = {"GLIBC_2.34", "GLIBC_2.2.5", "GLIBC_2.17"};
    static symbol_finder *_Atomic next;
    for (size_t i = 0; !next && i < sizeof versions / sizeof *versions; i++) {
        symbol_finder *glibc = (symbol_finder *)dlvsym(RTLD_NEXT, "dlsym", versions[i]);
        if (glibc)
            next = (symbol_finder *)glibc(RTLD_NEXT, "dlsym");
    }
    return next;
}

void *plain_dlsym(void *handle, const char *name)
{
    return next_dlsym()(handle, name);
}

/* This avoids libc, because sanitizers and allocators call dlsym before their own replacements of libc's
 * functions are ready. */
static bool starts_with_hiprtc(const char *name)
{
    for (const char *prefix = "hiprtc"; *prefix; prefix++)
        if (*name++ != *prefix)
            return false;
    return true;
}

static void *succeed(void *function)
{
    dlerror(); /* clears the error from looking up functions that this release lacks */
    return function;
}

__attribute__((noinline)) static void *find_wrapper(void *handle, const char *name, const void *caller)
{
    void *exported = plain_dlsym(RTLD_DEFAULT, name), *found = plain_dlsym(handle, name);
    if (found != exported) {
        int slot = found ? slot_for_handle(handle) : -1;
        return slot < 0 ? plain_dlsym(handle, name) : succeed(*function_named(&wrappers_of_slot[slot], name));
    }
    /* A search of the whole process finds the stub's own function. It must still fail if no real hipRTC is
     * loaded. */
    if (is_in_scope(name, handle == RTLD_DEFAULT ? caller : NULL))
        return succeed(found);
    plain_dlsym(RTLD_NEXT, name); /* sets dlerror's message; a tail call would search from the caller */
    return NULL;
}

/* glibc interprets RTLD_NEXT and RTLD_DEFAULT relative to the return address, so the last call must be a tail
 * call. make/rtc.mk sets the flags for that. */
EXPORTED void *dlsym(void *restrict handle, const char *restrict name)
{
    if (handle != RTLD_NEXT && starts_with_hiprtc(name) && function_named(wrappers_of_slot, name))
        return find_wrapper(handle, name, __builtin_return_address(0));
    return next_dlsym()(handle, name);
}
