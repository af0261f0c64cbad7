/* Gives one pass to ccache or distcc, as `LAUNCHER hipshim --compile-pass -c PASS.ii -o OUTPUT`. */
#ifndef HIPSHIM_FAST_LAUNCHED_PASS_H
#define HIPSHIM_FAST_LAUNCHED_PASS_H

#include "run/fast/pass.h"

#define COMPILE_PASS_OPTION "--compile-pass"

/* Set where the launcher runs hipshim on this machine: the path of the original job, as a response file. */
#define LOCAL_JOB_VARIABLE "_HIPSHIM_PASS"

/* Set with it: the digest of the source with all its headers. */
#define LOCAL_TEXT_VARIABLE "_HIPSHIM_PASS_TEXT"

/* Beside the job's file: the dependency file of the sources that the pass file was made from. */
#define LOCAL_JOB_SOURCES_SUFFIX ".sources"

/* Prints the compiler's output, and returns its exit status. */
int launched_pass_run(const struct pass_job *pass, const struct strings *launcher);

#endif
