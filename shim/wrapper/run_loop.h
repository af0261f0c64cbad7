/* Plans a call, logs it and carries it out, in as many turns as that takes. */
#ifndef HIPSHIM_RUN_LOOP_H
#define HIPSHIM_RUN_LOOP_H

#include "wrapper/planning.h"

/* Ends as the last turn did, with only that turn's output. A catcher that the caller has set stays in force
 * until the first try starts. */
void run_loop(const struct call *call) __attribute__((noreturn));

#endif
