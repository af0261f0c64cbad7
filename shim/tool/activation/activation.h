/* What `hipshim env` prints and `hipshim run` sets. */
#ifndef HIPSHIM_ACTIVATION_H
#define HIPSHIM_ACTIVATION_H

#include "base/text.h"

enum activation_flag {
    ACTIVATE_RTC = 1 << 0,
    ACTIVATE_FAST = 1 << 1,
    ACTIVATE_OVERLAY = 1 << 2,         /* redirect paths to an overlay, instead of intercepting calls */
    ACTIVATE_FOR_OTHER_USERS = 1 << 3, /* name nothing in this user's cache */
    ACTIVATE_LOGGED = 1 << 4,          /* log what the rules supply */
    ACTIVATE_ASSUME_GPU = 1 << 5,
    ACTIVATE_CUDA = 1 << 6,
};

/* NAME=VALUE for each variable to set in ENV. Activating the result again changes nothing. */
struct strings activation_variables(const struct strings *env, unsigned flags);

/* ENV with those variables set. */
struct strings activated_environment(const struct strings *env, unsigned flags);

#endif
