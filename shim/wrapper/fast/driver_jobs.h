/* The jobs that clang's driver would run for a command, read from what it prints for -###. */
#ifndef HIPSHIM_FAST_DRIVER_JOBS_H
#define HIPSHIM_FAST_DRIVER_JOBS_H

#include "engine/plan.h"

struct driver_jobs {
    struct driver_job *jobs;
    struct buffer messages;      /* the driver's own warnings, which the user must still see */
    struct buffer linker_script; /* what -fhip-dump-offload-linker-script printed */
    const char *obstacle;        /* why hipshim cannot run these jobs itself, or NULL */
};

/* TEMP_DIR is the driver's TMPDIR: a job waits for those that write its temporary files. It looks at no file.
 */
struct driver_jobs driver_jobs_read(const char *output, const char *temp_dir);

/* The temporary files that ARGV names. */
struct strings job_temp_files(const struct strings *argv, const char *temp_dir);

#endif
