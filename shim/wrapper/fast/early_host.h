/* A host pass embeds the GPU code, but does not depend on what that is. So it can run beside the device
 * passes with a placeholder, which is then replaced in its object. */
#ifndef HIPSHIM_FAST_EARLY_HOST_H
#define HIPSHIM_FAST_EARLY_HOST_H

#include "base/text.h"

/* The host pass ARGV with a placeholder, and with a temporary output whose path starts with SCRATCH. Empty if
 * ARGV is another job, or one whose output could not be completed afterwards. */
struct strings early_host_pass(const struct strings *argv, const char *scratch);

/* Writes what the job ARGV would write, from the object of EARLY and the GPU code. False if it cannot be sure
 * of the same bytes. */
bool early_host_complete(const struct strings *early, const struct strings *argv);

#endif
