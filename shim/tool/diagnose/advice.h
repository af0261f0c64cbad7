/* What the user has to do, under the present settings, so that the rules of a diagnosis fire. */
#ifndef HIPSHIM_DIAGNOSE_ADVICE_H
#define HIPSHIM_DIAGNOSE_ADVICE_H

#include "config/settings.h"
#include "tool/diagnose/diagnosis.h"

enum readiness {
    RULE_READY,
    RULE_OPT_IN,
    RULE_SWITCHED_OFF,
};

enum readiness readiness_of(const struct settings *settings, const struct rule *rule);

bool needs_rtc(const struct rule *rule);

/* The shell words to put before the build command, up to `--`; NULL if no finding has a rule.
 * Of alternatives it serves the first rule, and has --rtc if any needs that. */
const char *advised_command(const struct finding *findings, const struct settings *settings,
                            const struct strings *env);

struct advice {
    const char *command; /* the advised one, or NULL */
    bool is_certain;     /* some rule that it serves would fire on the command that failed */
    bool was_followed;   /* rules were named, but the build already ran with all that they need */
};

struct advice advice_for(const struct finding *findings, bool ran_under_shim, const struct settings *settings,
                         const struct strings *env);

#endif
