/* What hipcc and hipconfig print by themselves, in the words of hipcc 7. ARGV lacks the tool's name. */
#ifndef HIPSHIM_HIPCC_REPORTS_H
#define HIPSHIM_HIPCC_REPORTS_H

#include "hipcc/translate.h"

struct buffer hipconfig_report(const struct own_hipcc *hipcc, const char *const *argv);

/* False if the report is all that the call asks for. */
bool hipcc_needs_clang(const char *const *argv);

/* It comes before the output of COMMAND, which is clang's or empty. */
struct buffer hipcc_report(const struct own_hipcc *hipcc, const char *const *argv,
                           const struct strings *command, const struct strings *env);

#endif
