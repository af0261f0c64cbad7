/* Runs a plan's jobs, as many at once as their order and the free slots allow. */
#ifndef HIPSHIM_FAST_SCHEDULE_H
#define HIPSHIM_FAST_SCHEDULE_H

#include "base/process.h"
#include "engine/plan.h"

/* Appends the jobs' output to RESULT in the driver's order, up to the first that fails, whose status it
 * gets. False if that failure is anything but an error in the source. */
bool schedule_run(const struct plan *plan, const char *temp_dir, struct process_result *result);

#endif
