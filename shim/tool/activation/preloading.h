/* Puts hipshim's libraries into LD_PRELOAD. */
#ifndef HIPSHIM_PRELOADING_H
#define HIPSHIM_PRELOADING_H

#include "base/text.h"

/* Each changes ENV. With FOR_OTHER_USERS, the result names nothing in this user's cache. */
void preload_exec_library(struct strings *env, bool for_other_users);
void preload_rtc_library(struct strings *env, bool for_other_users);

#endif
