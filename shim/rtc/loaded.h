/* The shared objects in this process. */
#ifndef HIPSHIM_RTC_LOADED_H
#define HIPSHIM_RTC_LOADED_H

#include "base/text.h"
#include "rtc/hiprtc.h"

/* The file that holds ADDRESS, or "". */
const char *object_path(const void *address);

const char *hiprtc_path(const struct hiprtc *hiprtc);

/* The paths of the loaded objects whose file names start with PREFIX. */
struct strings loaded_objects(const char *prefix);

/* Looks up NAME in the object PATH and its dependencies. NULL if that object is not loaded. */
void *loaded_symbol(const char *path, const char *name);

#endif
