/* The preloaded library. It needs only libc, and does nothing until hipRTC is looked up or called. */
#ifndef HIPSHIM_RTC_STUB_H
#define HIPSHIM_RTC_STUB_H

#include "rtc/hiprtc.h"

/* How many different hipRTCs one process can reach through hipshim. */
enum {
    SLOT_COUNT = 8
};

/* dlsym without the hook. */
void *plain_dlsym(void *handle, const char *name);

/* The field of TABLE for the function NAME, or NULL if that function is not wrapped. */
void **function_named(const struct hiprtc *table, const char *name);

/* These return the slot of a hipRTC library, or -1. The first finds the library through a dlopen handle. The
 * second finds the one that the code at CALLER would call without the stub. */
int slot_for_handle(void *handle);
int slot_for_caller(const void *caller);

/* Whether the code at CALLER, which may be NULL, would find the wrapped function NAME without the stub. */
bool is_in_scope(const char *name, const void *caller);

/* NULL for -1. */
const struct hiprtc *hiprtc_in_slot(int slot);

/* The functions that dlsym returns in place of those of hiprtc_in_slot(). */
extern const struct hiprtc wrappers_of_slot[SLOT_COUNT];

/* Loads the engine. If that fails it returns NULL, and calls go to hipRTC unchanged. */
const struct rtc_engine *rtc_engine(void);

#endif
