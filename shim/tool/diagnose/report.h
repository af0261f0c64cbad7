/* All that diagnose has found, and its two forms of output. */
#ifndef HIPSHIM_DIAGNOSE_REPORT_H
#define HIPSHIM_DIAGNOSE_REPORT_H

#include "tool/diagnose/advice.h"
#include "tool/diagnose/tries.h"

struct report {
    const struct settings *settings;
    struct strings env;
    const struct finding *findings;
    const struct evidence *first_error, *first_build_error, *sign_of_shim;
    const struct step *failed_step; /* NULL if the log does not show its command */
    struct advice advice;
    const struct try_result *tries;
};

void report_print(const struct report *report);
void report_print_tries(const struct report *report);
void report_print_json(const struct report *report);

#endif
