/* One call through the shim: find the real tool, and then plan, log and run the command. */
#ifndef HIPSHIM_CALL_H
#define HIPSHIM_CALL_H

#include "engine/plan.h"
#include "wrapper/request.h"

void call_run(const struct request *request) __attribute__((noreturn));

/* The complete plan of a first try or, given the output of FAILURE, of a retry. It runs and logs nothing. */
struct plan *call_plan(const struct request *request, const char *failure);

/* The command as the real tool would get it without any rule. */
struct command *call_read(const struct request *request);

#endif
