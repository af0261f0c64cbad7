/* What the preloaded library and the wrapper agree on. */
#ifndef HIPSHIM_PRELOAD_PROTOCOL_H
#define HIPSHIM_PRELOAD_PROTOCOL_H

/* The library replaces a call of PATH with: hipshim-wrapper --intercepted PATH ARGV0 ARG... */
#define INTERCEPTED_OPTION "--intercepted"

/* To run a program again with a variable that is logged:
 *     hipshim-wrapper --restart NAME=VALUE PATH ARGV0 ARG... */
#define RESTART_OPTION "--restart"

/* PID:PATH of a program that hipshim has seen and is now starting, so that it is not intercepted again. */
#define PASSED_VARIABLE "_HIPSHIM_PASSED"

/* The bin folder of a ROCm that has no hipcc and hipconfig. hipshim acts as those, if they are run from it.
 */
#define OWN_HIPCC_VARIABLE "_HIPSHIM_HIPCC_DIR"

/* The folder below lib/hipshim that holds the library, and one subfolder for each platform. */
#define PRELOAD_FOLDER "preload"

#endif
