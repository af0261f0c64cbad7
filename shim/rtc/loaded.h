/* The shared objects in this process. */
#ifndef HIPSHIM_RTC_LOADED_H
#define HIPSHIM_RTC_LOADED_H

#include "base/text.h"
#include "rtc/hiprtc.h"

/* The file that holds ADDRESS, or "". */
const char *object_path(const void *address);

const char *hiprtc_path(const struct hiprtc *hiprtc);

/* The paths of those whose names start with PREFIX. */
struct strings loaded_objects(const char *prefix);

/* NAME in the object PATH or in one that it needs; NULL unless that is loaded. */
void *loaded_symbol(const char *path, const char *name);

#endif
