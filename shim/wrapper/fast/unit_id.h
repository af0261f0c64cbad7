/* The id of a compilation unit, which clang puts into symbol names. Without -cuid it is a hash of the
 * source's path and of all the arguments, so the jobs that -### lists have another id than the command
 * itself. */
#ifndef HIPSHIM_FAST_UNIT_ID_H
#define HIPSHIM_FAST_UNIT_ID_H

#include "engine/plan.h"

/* Gives JOBS, which were listed for COMMAND, the ids that it has without -###. False if one is not to be had.
 */
bool unit_ids_restore(struct driver_job *jobs, const struct strings *command, const struct strings *env,
                      const char *temp_dir);

/* A -cuid that leaves out the archs, so that a launcher's passes outlast a change of them. NULL if PLAN has
 * no launcher, chooses its own id, or has several sources, which one option cannot tell apart. */
const char *unit_id_for_launcher(const struct plan *plan);

/* Logs that OPTION is added to the command of PLAN. */
void unit_id_log(const struct plan *plan, const char *option);

#endif
