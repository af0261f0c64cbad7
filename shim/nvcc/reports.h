/* What nvcc prints about itself. Build systems parse it. */
#ifndef HIPSHIM_NVCC_REPORTS_H
#define HIPSHIM_NVCC_REPORTS_H

#include "nvcc/job.h"

const char *nvcc_report_text(enum nvcc_report report);

/* The variables with which -v and --dryrun begin. */
const char *nvcc_profile_text(const struct nvcc_job *job);

/* What --dryrun shows to sccache in place of the steps: a call of nvcc with ARGV, less that option. */
const char *nvcc_step_for_sccache(const struct nvcc_job *job, const char *const *argv);

#endif
