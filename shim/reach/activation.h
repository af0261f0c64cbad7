/* What `hipshim env` prints and `hipshim run` sets. */
#ifndef HIPSHIM_OVERLAY_ACTIVATION_H
#define HIPSHIM_OVERLAY_ACTIVATION_H

#include "base/text.h"

/* NAME=VALUE for each variable to set in ENV. Activating its result again gives the same. */
struct strings activation_variables(const struct strings *env, bool with_rtc);

#endif
