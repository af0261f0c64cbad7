/* What the user has to do, under the present settings, so that the rules of a diagnosis fire. */
#ifndef HIPSHIM_DIAGNOSE_ADVICE_H
#define HIPSHIM_DIAGNOSE_ADVICE_H

#include "cli/diagnose/diagnosis.h"
#include "config/settings.h"

enum readiness {
    RULE_READY,
    RULE_OPT_IN,
    RULE_SWITCHED_OFF,
};

enum readiness readiness_of(const struct settings *settings, const struct rule *rule);

bool needs_rtc(const struct rule *rule);

/* The shell words to put before the build command, up to `--`; NULL if no finding has a rule.
 * Of alternatives it serves the first, and has --rtc if any needs that. */
const char *advised_command(const struct finding *findings, const struct settings *settings,
                            const struct strings *env);

#endif
