/* `hipshim run --check`: each call notes what device code it compiles or links, and the parent judges the
 * whole. */
#ifndef HIPSHIM_BUILD_CHECK_H
#define HIPSHIM_BUILD_CHECK_H

#include "engine/plan.h"

#include <time.h>

/* Names the file in which the calls of a build leave their notes. */
#define CHECK_VARIABLE "_HIPSHIM_CHECK"

/* Appends notes about PLAN, if the build is being checked. */
void build_check_note(const struct plan *plan);

struct build_verdict {
    bool is_good;
    const char *summary;     /* one line */
    struct strings products; /* the files with device code that it linked and left in place */
};

/* Judges the notes in FILE, and the products of the build that began at START, against the WANTED archs. */
struct build_verdict build_check_judge(const char *file, struct timespec start, const struct strings *wanted);

#endif
