/* Reads a build's output, in pieces of any size and in constant memory, and finds the known causes in it. */
#ifndef HIPSHIM_DIAGNOSE_DIAGNOSIS_H
#define HIPSHIM_DIAGNOSE_DIAGNOSIS_H

#include "tool/diagnose/sightings.h"

/* Whether a rule fires on the command of the log, on this machine. */
enum firing {
    FIRING_UNKNOWN,
    FIRING_YES,
    FIRING_NO
};

struct finding {
    const struct cause *cause;
    const struct rule *rule; /* the cause's, if it has one */
    const struct evidence *first;
    size_t lines;
    enum firing firing;
    bool is_alternative; /* to the finding before it: the same words fit both */
    struct finding *next;
};

struct diagnosis;

/* With the built-in knowledge. */
struct diagnosis *diagnosis_start(const struct registry *registry);

struct diagnosis *diagnosis_start_with(struct knowledge *knowledge);

void diagnosis_read(struct diagnosis *diagnosis, const char *source, const char *data, size_t size);

/* Call this after the last piece of each source. */
void diagnosis_end_source(struct diagnosis *diagnosis);

/* Each cause once, in the order of first appearance. */
struct finding *diagnosis_findings(const struct diagnosis *diagnosis);

/* The first line that says what went wrong, or else the first that says that something did; or NULL. */
const struct evidence *diagnosis_first_error(const struct diagnosis *diagnosis);

/* The first error of a compiler or linker, or NULL. */
const struct evidence *diagnosis_first_build_error(const struct diagnosis *diagnosis);

/* The run of a compiler that failed first, or NULL if the log does not show its command. */
const struct step *diagnosis_failed_step(const struct diagnosis *diagnosis);

/* The first line which shows that the build ran under hipshim, or NULL. */
const struct evidence *diagnosis_sign_of_shim(const struct diagnosis *diagnosis);

#endif
