/* Whether products will run on the wanted GPUs. */
#ifndef HIPSHIM_VERIFY_VERDICT_H
#define HIPSHIM_VERIFY_VERDICT_H

#include "tool/verify/product.h"

/* These are the exit statuses too. */
enum outcome {
    OUTCOME_GOOD,
    OUTCOME_LACKING,
    OUTCOME_UNREADABLE,
};

struct lack {
    const char *arch;
    size_t bundles;           /* how many have no code for it */
    const char *first_member; /* or NULL */
    const char *near_miss;    /* a similar target that the first of them does have, or NULL */
    struct lack *prev, *next;
};

struct verdict {
    const struct product *product;
    enum outcome outcome;
    struct lack *lacks;
    struct verdict *prev, *next;
};

/* One for each of PRODUCTS. ARCHS are valid target ids; with none, only faults count. */
struct verdict *verdicts_for(const struct product *products, const struct strings *archs);

enum outcome worst_outcome(const struct verdict *verdicts);

/* Whether FAULT is in code that one of ARCHS would load. With no archs, all count. */
bool fault_counts(const struct fault *fault, const struct strings *archs);

/* Messages for the report. */
const char *lack_text(const struct lack *lack, const struct product *product);
const char *fault_text(const struct fault *fault);

#endif
