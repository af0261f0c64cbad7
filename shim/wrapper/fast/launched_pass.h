/* Gives one pass to ccache or distcc, as `LAUNCHER hipshim --compile-pass -c PASS.ii -o OUTPUT`. */
#ifndef HIPSHIM_FAST_LAUNCHED_PASS_H
#define HIPSHIM_FAST_LAUNCHED_PASS_H

#include "wrapper/fast/code_cache.h"

#define COMPILE_PASS_OPTION "--compile-pass"

/* Set where the launcher runs hipshim on this machine: the path of the original job, as a response file. */
#define LOCAL_JOB_VARIABLE "_HIPSHIM_PASS"

/* Beside the job's file: the dependency file of the sources that the pass file was made from. */
#define LOCAL_JOB_SOURCES_SUFFIX ".sources"

/* Prints the compiler's output, and returns its exit status. */
int launched_pass_run(const struct job_run *pass, const struct strings *launcher);

#endif
