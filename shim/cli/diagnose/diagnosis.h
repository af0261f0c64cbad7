/* Reads a build's output, in pieces of any size and in constant memory, and finds the known causes in it. */
#ifndef HIPSHIM_DIAGNOSE_DIAGNOSIS_H
#define HIPSHIM_DIAGNOSE_DIAGNOSIS_H

#include "cli/diagnose/incurable.h"
#include "config/registry.h"

struct evidence {
    const char *source; /* as diagnosis_read was told */
    size_t line;
    const char *text; /* the line made plain; of a long one, the part that matters */
};

struct finding {
    const struct rule *rule;           /* either this */
    const struct incurable *incurable; /* or this */
    struct evidence first;
    size_t lines;
    bool is_alternative; /* to the finding before it: the same words fit both equally well */
    struct finding *next;
};

struct diagnosis;

struct diagnosis *diagnosis_start(const struct registry *registry);

void diagnosis_read(struct diagnosis *diagnosis, const char *source, const char *data, size_t size);

/* Due after each source's last piece. */
void diagnosis_end_source(struct diagnosis *diagnosis);

/* Each cause once, in the order of first appearance. */
const struct finding *diagnosis_findings(struct diagnosis *diagnosis);

/* The first line that looks like an error, known or not; or NULL. */
const struct evidence *diagnosis_first_error(const struct diagnosis *diagnosis);

#endif
