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

/* Where TABLE keeps the function NAME; NULL if that is none of the wrapped ones. */
void **function_named(const struct hiprtc *table, const char *name);

/* These give the slot of a hipRTC, or -1: the one in a dlopen handle, and the one that the code at CALLER
 * would have been linked to. */
int slot_for_handle(void *handle);
int slot_for_caller(const void *caller);

/* Whether the code at CALLER, which may be NULL, would find the wrapped function NAME without the stub. */
bool is_in_scope(const char *name, const void *caller);

/* NULL for -1. */
const struct hiprtc *hiprtc_in_slot(int slot);

/* What dlsym hands out in place of the functions of hiprtc_in_slot(). */
extern const struct hiprtc wrappers_of_slot[SLOT_COUNT];

/* Loads the engine. NULL if it cannot, and hipRTC is then called as it is. */
const struct rtc_engine *rtc_engine(void);

#endif
