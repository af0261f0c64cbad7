/* One compile of a program by the real hipRTC, and the lowered (mangled) names that result. */
#ifndef HIPSHIM_RTC_ATTEMPT_H
#define HIPSHIM_RTC_ATTEMPT_H

#include "engine/rtc_call.h"
#include "rtc/program.h"

struct attempt {
    void *real; /* a program that has been compiled before, or NULL for a new one */
    size_t names_given;
    int status;
    const char **lowered; /* by position in the program's names */
    size_t unresolved;
};

void attempt_run(struct attempt *attempt, const struct program *program, const struct strings *options,
                 const struct rtc_orders *orders);

const char *attempt_log(const struct attempt *attempt, const struct program *program);

/* Whether it compiled, and found every name. */
bool attempt_is_flawless(const struct attempt *attempt);

bool attempt_is_better(const struct attempt *attempt, const struct attempt *other);

#endif
