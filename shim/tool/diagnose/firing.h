/* Asks the rules themselves whether they fire on the command that failed. */
#ifndef HIPSHIM_DIAGNOSE_FIRING_H
#define HIPSHIM_DIAGNOSE_FIRING_H

#include "config/settings.h"
#include "tool/diagnose/diagnosis.h"

/* Sets `firing` of each finding whose rule, command, compiler and inputs are here. It queries the toolchain,
 * and gives the compiler none of the log's inputs. */
void check_firing(struct finding *findings, const struct settings *settings, const struct strings *env);

#endif
