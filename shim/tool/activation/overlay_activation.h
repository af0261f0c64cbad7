/* The variables of `hipshim run --overlay`, which present an overlay to the build as its ROCm root. */
#ifndef HIPSHIM_OVERLAY_ACTIVATION_H
#define HIPSHIM_OVERLAY_ACTIVATION_H

#include "base/text.h"

/* NAME=VALUE for each variable to set in ENV. */
struct strings overlay_variables(const struct strings *env, bool for_other_users);

#endif
